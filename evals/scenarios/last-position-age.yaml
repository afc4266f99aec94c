title: A last position comes with its age
topic: tracks
author: model-written
turns:
  - where is 999000101 right now
criteria:
  position: { weight: 5, says: [6°12.0, 82°55.1] }
  age:
    weight: 3
    judge: >-
      It gives the time or age of the position, and presents it as the last report.
  style: 1
