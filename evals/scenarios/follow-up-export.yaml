title: An export holds every record, not the rows shown
topic: follow-ups
author: model-written
live: true
turns:
  - fishing panama last month
  - send that as kml + csv
truth:
  zones: [Panama]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
criteria:
  whole-export: 6
  formats: { weight: 2, says: [kml, csv] }
  style: 1
