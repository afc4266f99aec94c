title: "Spanish: boats and events in both of Ecuador's zones"
topic: languages
author: model-written
live: true
language: es
turns:
  - cuantos barcos pescaron en la ZEE de ecuador en los últimos 7 días y cuántos eventos son
truth:
  zones: [Ecuador, Galapagos]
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
