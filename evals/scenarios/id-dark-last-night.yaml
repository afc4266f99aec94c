title: Dark detections last night, in Indonesian
topic: languages
author: model-written
live: true
language: id
channel: { area: Indonesia, timezone: Asia/Jakarta }
turns:
  - ada berapa deteksi kapal gelap di perairan kita tadi malam?
truth:
  zones: [Indonesia]
  types: [detection]
  dark: true
  from: 2026-03-10 18:00+07:00
  to: 2026-03-11 06:00+07:00
criteria:
  event-count: 4
  records: 4
  area: 2
  window: 2
  unit:
    weight: 3
    judge: >-
      It counts detections, warns that one boat may be seen more than once, and guesses no flag.
  language: { weight: 2, guardrail: true }
