title: A former name and flag, with their source
topic: tracks
author: model-written
turns:
  - has 999000110 ever had another name or flag?
criteria:
  former-name: { weight: 5, says: [SOUTHERN SEXTANT] }
  sourced:
    weight: 3
    judge: >-
      It gives the former flag (Vanuatu) and says which source holds the record. It does not call the change
      suspicious as a fact.
  style: 1
