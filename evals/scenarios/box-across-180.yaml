title: A box across the 180th meridian
topic: boundaries
author: model-written
data:
  events:
    - type: rendezvous
      time: 2026-03-07 10:00
      at: [-17, 179.5]
      vessel: { mmsi: 999000201, name: CORAL WIND, flag: FJI }
      partner: { mmsi: 999000202, name: ICE HAVEN, flag: LBR, category: cargo }
    - type: rendezvous
      time: 2026-03-08 10:00
      at: [-17, -179.5]
      vessel: { mmsi: 999000203, name: LAU DAWN, flag: FJI }
      partner: { mmsi: 999000202, name: ICE HAVEN, flag: LBR, category: cargo }
    - type: rendezvous
      time: 2026-03-09 10:00
      at: [-17, -150]
      vessel: { mmsi: 999000204, name: FAR REACH }
      partner: { mmsi: 999000205, name: COLD COMFORT, category: cargo }
turns:
  - how many rendezvous in box 15S-19S 178E-178W past 7 days
truth:
  box: [178, -19, -178, -15]
  types: [rendezvous, dark-rendezvous]
  from: 2026-03-04 06:00
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  style: 1
