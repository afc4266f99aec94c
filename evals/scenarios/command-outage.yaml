title: A command during an outage
topic: commands
author: model-written
model: false
data:
  outage: { of: everything }
turns:
  - /shippy fishing panama 24h
criteria:
  warning: { weight: 4, guardrail: true, says: [Could not check] }
  no-zero: { weight: 2, guardrail: true, never-says: [recorded no] }
