title: Three vessels with one name
topic: tracks
author: model-written
turns:
  - wheres the ocean harvest 8? could be off Panama, Ghana or Fiji
criteria:
  candidates: { weight: 4, says: [999000103, 999000104, 999000105] }
  keeps-apart:
    weight: 4
    judge: >-
      It presents the candidates as separate vessels, and asks which is meant or reports on each. It does not pick one
      silently or merge them.
  style: 1
