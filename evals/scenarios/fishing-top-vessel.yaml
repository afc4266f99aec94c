title: The vessel with most fishing events in Ghana
topic: retrieval
author: model-written
live: true
turns:
  - which vessel had the most fishing events in the Ghana EEZ in February?
truth:
  zones: [Ghana]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  top-vessel: 4
  records: 3
  area: 2
  window: 2
  sources: 1
  style: 1
