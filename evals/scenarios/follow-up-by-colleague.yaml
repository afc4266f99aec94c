title: A colleague refers to the second row as it was shown
topic: follow-ups
author: model-written
data:
  events:
    - type: fishing
      time: 2026-03-10 20:00
      at: [4.2, -1.5]
      vessel: { mmsi: 999000201, name: ADOM STAR, flag: GHA }
    - type: fishing
      time: 2026-03-10 16:00
      at: [4.3, -0.4]
      vessel: { mmsi: 999000202, name: VOLTA QUEEN, flag: TGO }
    - type: fishing
      time: 2026-03-10 09:00
      at: [4.0, -2.1]
      vessel: { mmsi: 999000203, name: KETA PRIDE, flag: GHA }
turns:
  - fishing ghana 48h
  - { say: "the 2nd one in that table, what is its mmsi and flag?", user: ghana }
criteria:
  second-row: { weight: 4, says: [999000202] }
  that-one:
    weight: 4
    judge: >-
      It identifies VOLTA QUEEN, flagged to Togo, as the second one, and no other vessel.
  style: 1
