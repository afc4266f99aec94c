title: Meetings in which the carrier is on either side
topic: tracks
author: model-written
turns:
  - how many two-sided meetings did POLAR MERIDIAN (999000110) have in the last 60 days, and with whom?
truth:
  mmsi: 999000110
  types: [rendezvous]
  from: 2026-01-10 06:00
criteria:
  event-count: 4
  records: 4
  window: 2
  partners:
    weight: 3
    judge: >-
      The partners that it names are among the true vessels, and it names no partner for a dark rendezvous.
  style: 1
