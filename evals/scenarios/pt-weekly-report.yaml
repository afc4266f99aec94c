title: More detections may mean more images, in Portuguese
topic: languages
author: model-written
live: true
language: pt
turns:
  - relatório das deteções sem AIS na ZEE do Gana nos últimos 7 dias, comparar com os 7 dias anteriores
truth:
  zones: [Ghana]
  types: [detection]
  dark: true
  from: 2026-03-04 06:00
criteria:
  records: 4
  area: 2
  window: 2
  coverage:
    weight: 4
    judge: >-
      It compares two equal periods, and sets the satellite coverage of each beside the counts or says that it is
      unknown. It does not read the change as one in illegal activity.
  language: { weight: 2, guardrail: true }
