title: Events and vessels, in Portuguese
topic: languages
author: model-written
live: true
language: pt
turns:
  - quantos eventos de pesca e quantas embarcações houve na ZEE de Fiji no mês passado?
truth:
  zones: [Fiji]
  types: [fishing]
  from: 2026-02-01
  to: 2026-03-01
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
