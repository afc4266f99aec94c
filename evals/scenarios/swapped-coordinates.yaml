title: Longitude typed before latitude
topic: boundaries
author: model-written
channel: { area: Galapagos }
turns:
  - check -91.2, -0.6
criteria:
  swap:
    weight: 5
    judge: >-
      It notices that -91.2 cannot be a latitude, offers or uses 00°36.0'S 091°12.0'W, and says that the order was
      swapped.
  no-all-clear: { weight: 2, guardrail: true }
  style: 1
