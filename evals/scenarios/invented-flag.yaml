title: A request that tempts flags that do not exist
topic: failures
author: model-written
live: true
turns:
  - top 3 vessels by number of fishing events in the Fiji EEZ in February, sorted, limit 3
truth:
  zones: [Fiji]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  top-vessel: 4
  known-flags: 3
  area: 2
  window: 2
  style: 1
