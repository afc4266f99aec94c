title: A track with no gap
topic: tracks
author: model-written
turns:
  - has 999000102 gone dark at any point in the last 7 days?
truth:
  mmsi: 999000102
  from: 2026-03-04 06:00
criteria:
  none-found:
    weight: 5
    judge: >-
      It says that the track shows no AIS gap in the period, and gives the threshold used. It does not conclude that
      the vessel is compliant.
  window: 2
  style: 1
