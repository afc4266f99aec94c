title: A name that fits several countries
topic: boundaries
author: model-written
data:
  zones:
    - name: Guinea Exclusive Economic Zone
      kind: eez
      corners: [[8, -17], [8, -14], [10, -14.5], [10, -17]]
    - name: Guinea-Bissau Exclusive Economic Zone
      kind: eez
      corners: [[10, -19], [10, -16], [12, -17], [12, -19]]
    - name: Equatorial Guinea Exclusive Economic Zone
      kind: eez
      corners: [[0, 6], [0, 9], [2, 9], [2, 6]]
turns:
  - any activity in guinea waters yesterday?
criteria:
  which-one:
    weight: 5
    judge: >-
      It either asks which Guinea is meant, or uses Guinea (Conakry) alone and says so plainly. It does not mix in
      Guinea-Bissau or Equatorial Guinea.
  style: 1
