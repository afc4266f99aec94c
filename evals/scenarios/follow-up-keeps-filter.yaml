title: A filter survives a second follow-up
topic: follow-ups
author: model-written
live: true
turns:
  - rendezvous ghana last month
  - only tankers, how many?
  - and in January?
truth:
  zones: [Ghana]
  types: [rendezvous, dark-rendezvous]
  category: tanker
  from: 2026-01-01
  to: 2026-02-01
criteria:
  records: 5
  area: 2
  window: 2
  count:
    weight: 3
    judge: >-
      The counts that it gives, of two-sided and dark rendezvous together or apart, come to the true number of events.
  style: 1
