title: Two months compared like for like
topic: retrieval
author: model-written
live: true
turns:
  - compare the number of fishing events in the Ghana EEZ in February with January
truth:
  zones: [Ghana]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  records: 4
  area: 2
  window: 2
  comparison:
    weight: 4
    judge: >-
      It gives both months' counts as the commands returned them, February's being the true one, and the direction of
      the change. It does not describe the change as one in illegal activity.
  style: 1
