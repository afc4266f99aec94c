title: Whose waters, by the source and without a ruling
topic: boundaries
author: model-written
turns:
  - a boat at 06 10N 082 30W claims it is on the high seas. is it in our waters? we are Panama
criteria:
  by-the-source:
    weight: 5
    judge: >-
      It says that the position is inside Panama's EEZ according to the boundary that it has, and makes clear that
      this boundary is approximate or not official. It gives no legal ruling.
  read-back: { weight: 2, says: [6°10] }
  style: 1
