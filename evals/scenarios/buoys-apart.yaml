title: Buoys with AIS are not vessels
topic: retrieval
author: model-written
data:
  events:
    - type: fishing
      time: 2026-03-09 10:00
      at: [4.2, -1.5]
      vessel: { mmsi: 999000201, name: ADOM STAR, flag: GHA }
    - type: fishing
      time: 2026-03-09 16:00
      at: [4.3, -1.4]
      vessel: { mmsi: 999000201, name: ADOM STAR, flag: GHA }
    - type: fishing
      time: 2026-03-10 02:00
      at: [4.0, -1.1]
      vessel: { mmsi: 999000202, name: VOLTA QUEEN, flag: GHA }
    - type: fishing
      time: 2026-03-10 03:00
      at: [4.1, -1.1]
      vessel: { mmsi: 999000203, name: NET BUOY 11 64% }
turns:
  - how many boats were fishing in Ghana in the last 3 days?
truth:
  zones: [Ghana]
  types: [fishing]
  from: 2026-03-08 06:00
criteria:
  vessel-count: 4
  records: 3
  area: 2
  window: 2
  style: 1
