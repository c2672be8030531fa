base: &base
  retries: 3
  hosts: &hosts [north, south]
  label: &label quiet
staging:
  <<: *base
  spare: *hosts
production:
  <<: [*base, { retries: 5 }]
  *label : true
  &key region: &nothing
order: &order
  - &first wash
  - *first
  - &pair { soak: *label }
again: *order
