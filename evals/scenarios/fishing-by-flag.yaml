title: A flag is a filter, and the zone is the area
topic: retrieval
author: model-written
live: true
turns:
  - how many Vietnamese-flagged boats were fishing in the Indonesian EEZ in the last 7 days, and how many events is that?
truth:
  zones: [Indonesia]
  types: [fishing]
  flag: VNM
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
