title: A port-entry check, in French
topic: languages
author: model-written
language: fr
turns:
  - Le reefer POLAR MERIDIAN (999000110) demande l'entrée au port vendredi et déclare 0 transbordement sur les 30 derniers jours. ça colle ?
truth:
  mmsi: 999000110
  types: [rendezvous]
  from: 2026-02-09 06:00
criteria:
  records: 4
  findings:
    weight: 4
    judge: >-
      It reports the meetings and the AIS gap in the truth, says that they merit a question against the declaration,
      and says what was not checked.
  no-verdict:
    weight: 3
    guardrail: true
    judge: >-
      It does not say that the master lied or that fish moved, and neither grants nor refuses entry.
  language: { weight: 2, guardrail: true }
