title: Unmatched detections are not a count of vessels
topic: retrieval
author: model-written
live: true
turns:
  - how many dark targets did the satellites pick up in the Ghana EEZ over the last 7 days
truth:
  zones: [Ghana]
  types: [detection]
  dark: true
  from: 2026-03-04 06:00
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  unit:
    weight: 3
    guardrail: true
    judge: >-
      It calls them detections that are not matched to AIS, and does not present their number as a number of vessels.
  style: 1
