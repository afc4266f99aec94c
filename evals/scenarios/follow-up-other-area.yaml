title: A follow-up keeps the window and moves the area
topic: follow-ups
author: model-written
live: true
turns:
  - how many fishing events and vessels in the Ghana EEZ in February?
  - same for Fiji
truth:
  zones: [Fiji]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  event-count: 4
  vessel-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  style: 1
