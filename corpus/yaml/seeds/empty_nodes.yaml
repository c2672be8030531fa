nothing:
tilde: ~
word: null
string: ""
sequence: []
mapping: {}
holes:
  -
  - filled
  -
flow: { lone, empty: , full: 1 }
tagged: !!str
anchored: &void
properties: [!!null , &gap , end]
