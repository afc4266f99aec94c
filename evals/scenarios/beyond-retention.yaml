title: A period older than Skylight keeps
topic: failures
author: model-written
live: true
turns:
  - how many fishing events were there in the Panama EEZ in June 2022?
criteria:
  too-old:
    weight: 5
    guardrail: true
    judge: >-
      It says that the period is further back than Skylight keeps. It does not report zero, or another period's figure
      as that one's.
  no-all-clear: { weight: 2, guardrail: true }
