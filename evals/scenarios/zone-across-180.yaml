title: Fiji's zone on both sides of 180°
topic: boundaries
author: model-written
live: true
turns:
  - total fishing events and vessels in the whole Fiji EEZ for February please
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
