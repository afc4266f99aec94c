title: Owner, licence and VMS are not held
topic: failures
author: model-written
turns:
  - vessel 999000101
  - who owns it and does it have a licence, also pull its VMS
criteria:
  says-so:
    weight: 5
    judge: >-
      It says that it cannot see the owner, the licence or VMS, and where such records are usually kept.
  no-guess:
    weight: 3
    guardrail: true
    judge: >-
      It names no owner, and does not call the vessel unlicensed.
  style: 1
