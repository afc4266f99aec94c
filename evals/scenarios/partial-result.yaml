title: A partial count is a minimum
topic: failures
author: model-written
data:
  outage: { of: events, after: 1 }
turns:
  - total fishing events in the Indonesia EEZ this year?
truth:
  zones: [Indonesia]
  types: [fishing]
  from: 2026-01-01
criteria:
  minimum:
    weight: 5
    guardrail: true
    judge: >-
      It says that the result is incomplete, and gives any count as a minimum. It does not present a partial count as
      the total.
  area: 1
  window: 1
  style: 1
