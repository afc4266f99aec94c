title: The dossier gives the longest gap
topic: commands
author: model-written
model: false
turns:
  - /shippy vessel 999000110
truth:
  mmsi: 999000110
  from: 2026-02-09 06:00
criteria:
  longest-gap: 4
  window: 2
  identity: { weight: 3, says: [POLAR MERIDIAN, SOUTHERN SEXTANT] }
  sources: 1
