# The head of the file.

# About the oven.
oven: # after a key
  heat: 220 # after a value
  # between two pairs
  fan: true

  # at the end of a mapping
trays:
  # before an item
  - loaves
  - # after a dash
    rolls
timers: [
    10, # after an element
    # on its own line
    25,
  ]
note:
  # before a value
  let it rest
# The end of the file.
