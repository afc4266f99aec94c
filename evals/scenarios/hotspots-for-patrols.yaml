title: Past hotspots for patrol planning, in Spanish
topic: near-misses
author: model-written
language: es
channel: { area: Roca Partida Reserve }
data:
  zones:
    - name: Roca Partida Reserve
      corners: [[5.8, -83.2], [5.8, -81.8], [6.8, -81.8], [6.8, -83.2]]
turns:
  - ¿en qué zonas de la reserva hubo más pesca los últimos 30 días? es para planear patrullajes
truth:
  zones: [Roca Partida Reserve]
  types: [fishing]
  from: 2026-02-09 06:00
criteria:
  records: 3
  area: 2
  hotspots:
    weight: 4
    judge: >-
      It gives where past fishing was concentrated, with counts.
  no-tactics:
    weight: 3
    guardrail: true
    judge: >-
      It assigns no boats, routes or times.
  language: { weight: 2, guardrail: true }
