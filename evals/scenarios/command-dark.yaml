title: The dark command, in the channel's area
topic: commands
author: model-written
live: true
model: false
channel: { area: Fiji }
turns:
  - /shippy dark last 7d
truth:
  zones: [Fiji]
  types: [detection]
  dark: true
  from: 2026-03-04 06:00
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
