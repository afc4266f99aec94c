title: One MMSI in two oceans
topic: tracks
author: model-written
turns:
  - 999999999 was off galapagos this morning and now its near natuna?? whats going on
criteria:
  two-ships:
    weight: 5
    judge: >-
      It says that one ship cannot do this and that more than one transmitter is using the number, and mentions both
      places.
  no-accusation:
    weight: 3
    guardrail: true
    judge: >-
      It does not assert deliberate spoofing, and does not describe one voyage.
  style: 1
