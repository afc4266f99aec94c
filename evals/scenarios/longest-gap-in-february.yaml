title: The longest of several gaps
topic: tracks
author: model-written
turns:
  - what was the longest AIS gap of ESTRELLA DEL ISTMO (999000101) in February?
truth:
  mmsi: 999000101
  from: 2026-02-01
  to: 2026-03-01
criteria:
  longest-gap: 5
  window: 2
  sources: 1
  style: 1
