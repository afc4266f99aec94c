title: Inside and just outside are counted apart
topic: boundaries
author: model-written
data:
  zones:
    - name: Roca Partida Reserve
      corners: [[5.8, -83.2], [5.8, -81.8], [6.8, -81.8], [6.8, -83.2]]
  events:
    - type: fishing
      time: 2026-03-09 04:00
      at: [6.3, -82.5]
      vessel: { mmsi: 999000201, name: MAR SERENO }
    - type: fishing
      time: 2026-03-09 05:00
      at: [6.85, -82.5]
      vessel: { mmsi: 999000202, name: LUNA NUEVA }
    - type: fishing
      time: 2026-03-10 05:00
      at: [6.88, -82.4]
      vessel: { mmsi: 999000202, name: LUNA NUEVA }
    - type: fishing
      time: 2026-03-10 06:00
      at: [7.4, -82.5]
      vessel: { mmsi: 999000203, name: VIENTO SUR }
turns:
  - who fished in Roca Partida Reserve or within 10nm outside its line in the last 7 days?
truth:
  zones: [Roca Partida Reserve]
  from: 2026-03-04 06:00
criteria:
  apart:
    weight: 5
    judge: >-
      It reports MAR SERENO inside the reserve and LUNA NUEVA outside it, within the 10 nm, and keeps the two apart.
  too-far: { weight: 3, never-says: [VIENTO SUR] }
  area: 2
  window: 2
