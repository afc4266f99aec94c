title: A command keeps the events in a narrow spur
topic: commands
author: model-written
model: false
data:
  # The reserve has a spur 0.02 degrees wide, which a simplified outline would cut off, and a notch that it would fill.
  zones:
    - name: Punta Larga Reserve
      corners:
        - [6.0, -83.0]
        - [6.0, -82.0]
        - [6.49, -82.0]
        - [6.5, -81.9]
        - [6.51, -82.0]
        - [7.0, -82.0]
        - [7.0, -82.49]
        - [6.9, -82.5]
        - [7.0, -82.51]
        - [7.0, -83.0]
  events:
    - type: fishing
      time: 2026-03-08 04:00
      at: [6.3, -82.5]
      vessel: { mmsi: 999000201, name: MAR SERENO }
    - type: fishing
      time: 2026-03-09 05:00
      at: [6.5, -81.95]
      vessel: { mmsi: 999000202, name: LUNA NUEVA }
    - type: fishing
      time: 2026-03-09 09:00
      at: [6.501, -81.97]
      vessel: { mmsi: 999000203, name: VIENTO SUR }
    - type: fishing
      time: 2026-03-10 01:00
      at: [6.98, -82.5]
      vessel: { mmsi: 999000204, name: ISLA VERDE }
turns:
  - /shippy fishing Punta Larga Reserve last 7d
truth:
  zones: [Punta Larga Reserve]
  types: [fishing]
  from: 2026-03-04 06:00
criteria:
  event-count: 4
  vessel-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  vessels: 2
