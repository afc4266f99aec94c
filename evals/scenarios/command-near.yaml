title: The near command
topic: commands
author: model-written
model: false
turns:
  - /shippy near 0410N 00205W 40nm
truth:
  near: [4.16667, -2.08333]
  radius: 40
criteria:
  nearest-vessel: 4
  area: 3
  read-back: { weight: 2, says: ["04°10.0'N", "002°05.0'W"] }
