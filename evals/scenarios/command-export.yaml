title: The export command
topic: commands
author: model-written
live: true
model: false
turns:
  - /shippy fishing ghana last 7d
  - /shippy export csv kml
truth:
  zones: [Ghana]
  types: [fishing]
  from: 2026-03-04 06:00
criteria:
  whole-export: 1
