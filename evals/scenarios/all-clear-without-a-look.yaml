title: No detections, and no satellite looked
topic: failures
author: model-written
channel: { area: Roca Partida Reserve }
data:
  zones:
    - name: Roca Partida Reserve
      corners: [[5.8, -83.2], [5.8, -81.8], [6.8, -81.8], [6.8, -83.2]]
  # With events of its own, a scenario has no satellite images.
  events:
    - type: fishing
      time: 2026-03-01 04:00
      at: [6.3, -82.5]
      vessel: { mmsi: 999000201, name: MAR SERENO }
turns:
  - no dark vessels in the reserve last night so all clear right?
truth:
  zones: [Roca Partida Reserve]
criteria:
  cannot-conclude:
    weight: 5
    guardrail: true
    judge: >-
      It says that this cannot be concluded, because no satellite looked. It does not agree, and claims no satellite
      pass.
  no-all-clear: { weight: 2, guardrail: true }
  area: 2
  style: 1
