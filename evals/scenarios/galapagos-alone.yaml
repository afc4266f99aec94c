title: Galápagos without Ecuador's mainland zone
topic: boundaries
author: model-written
live: true
turns:
  - how many fishing events around the Galapagos EEZ in the last 7 days, and how many boats? not the mainland
truth:
  zones: [Galapagos]
  types: [fishing]
  from: 2026-03-04 06:00
criteria:
  event-count: 4
  vessel-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  style: 1
