title: Events and vessels, in French
topic: languages
author: model-written
live: true
language: fr
turns:
  - combien d'événements de pêche et combien de navires dans la ZEE du Ghana le mois dernier ?
truth:
  zones: [Ghana]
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
