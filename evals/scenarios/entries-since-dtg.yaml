title: Entries since a date-time group, in a private area
topic: retrieval
author: model-written
turns:
  - {
      say: "how many entries into my Yasawa Offshore Box since 252200Z FEB 26? local Fiji times pls",
      user: fiji,
      in: direct,
    }
truth:
  zones: [Yasawa Offshore Box]
  types: [entry]
  from: 2026-02-25 22:00
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 3
  local-time:
    weight: 1
    judge: >-
      It gives Fiji local time as well as UTC, and labels both.
