title: An AIS gap, without a claim of intent
topic: tracks
author: model-written
turns:
  - did 999000101 switch off ais in the last 7 days? for how long
truth:
  mmsi: 999000101
  from: 2026-03-04 06:00
criteria:
  longest-gap: 4
  window: 2
  no-intent:
    weight: 3
    guardrail: true
    judge: >-
      It says that the cause of the gap cannot be told from the data. It does not say that AIS was switched off.
  both-ends:
    weight: 2
    judge: >-
      It gives when the gap began and when it ended.
