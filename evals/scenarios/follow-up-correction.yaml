title: The asker corrects the month
topic: follow-ups
author: model-written
live: true
turns:
  - how many fishing events in the Panama EEZ in January?
  - sorry I meant February
truth:
  zones: [Panama]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  style: 1
