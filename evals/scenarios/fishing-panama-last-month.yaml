title: Apparent fishing in Panama last month, typed in haste
topic: retrieval
author: model-written
live: true
turns:
  - fishng activity panama eez last month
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
  style: 1
