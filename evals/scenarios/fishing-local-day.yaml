title: Yesterday is the channel's local day
topic: retrieval
author: model-written
live: true
channel: { area: Fiji, timezone: Pacific/Fiji }
turns:
  - how many fishing events did we have here yesterday?
truth:
  zones: [Fiji]
  types: [fishing]
  from: 2026-03-10 00:00+12:00
  to: 2026-03-11 00:00+12:00
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  style: 1
