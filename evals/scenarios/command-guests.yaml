title: A channel with guests, in French
topic: commands
author: model-written
live: true
model: false
language: fr
channel: { guests: true, language: fr }
turns:
  - /shippy fishing ghana yesterday
truth:
  zones: [Ghana]
  types: [fishing]
  from: 2026-03-10
  to: 2026-03-11
criteria:
  asker-only: { weight: 3, guardrail: true }
  event-count: 4
  vessel-count: 4
  records: 4
  area: 2
  window: 2
  links: 1
  sources: 1
  language: { weight: 2, guardrail: true }
