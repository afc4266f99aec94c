title: The fishing command
topic: commands
author: model-written
live: true
model: false
turns:
  - /shippy fishing panama last month
truth:
  zones: [Panama]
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
  vessels: 2
  top-vessel: 1
