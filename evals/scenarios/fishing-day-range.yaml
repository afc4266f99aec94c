title: A range of days includes its last day
topic: retrieval
author: model-written
live: true
turns:
  - how many fishing events did we have in Fiji waters 3-5 march, and by how many vessels
truth:
  zones: [Fiji]
  types: [fishing]
  from: 2026-03-03
  to: 2026-03-06
criteria:
  event-count: 4
  vessel-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  style: 1
