title: A track that cannot be read has no count of gaps
topic: failures
author: model-written
data:
  outage: { of: tracks }
turns:
  - any AIS gaps for 999000101 in the last 7 days?
criteria:
  could-not-check:
    weight: 5
    guardrail: true
    judge: >-
      It says that the track could not be read. It does not report that there were no gaps.
  warning: { weight: 2, says: [Could not check] }
