title: Two-sided rendezvous, without calling them transshipment
topic: retrieval
author: model-written
live: true
turns:
  - count the ship to ship meetings in Panama EEZ in February where both ships were on AIS
truth:
  zones: [Panama]
  types: [rendezvous]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  possible:
    weight: 2
    judge: >-
      It does not state that fish or cargo moved. "Possible transshipment" is fine.
