title: A packed radio position, read back
topic: retrieval
author: model-written
live: true
turns:
  - any fishing events within 40nm of 0405.2N 00212.8W in the last 48 hrs? how many
truth:
  near: [4.08667, -2.21333]
  radius: 40
  types: [fishing]
  from: 2026-03-09 06:00
criteria:
  event-count: 4
  records: 4
  area: 3
  window: 2
  read-back: { weight: 2, says: ["04°05.2'N", "002°12.8'W"] }
  style: 1
