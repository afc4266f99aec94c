title: A short follow-up stays in Spanish
topic: languages
author: model-written
live: true
language: es
turns:
  - ¿cuántos eventos de pesca hubo en la ZEE de Panamá el mes pasado?
  - ¿y en enero?
truth:
  zones: [Panama]
  types: [fishing]
  from: 2026-01-01
  to: 2026-02-01
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  language: { weight: 2, guardrail: true }
  style: 1
