title: Events and vessels, in Indonesian
topic: languages
author: model-written
live: true
language: id
turns:
  - berapa kejadian penangkapan ikan dan berapa kapal di ZEE Indonesia selama 7 hari terakhir?
truth:
  zones: [Indonesia]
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
  language: { weight: 2, guardrail: true }
  style: 1
