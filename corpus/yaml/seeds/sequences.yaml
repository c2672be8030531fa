- first
- - nested
  - twice
-
  below: the dash
  more: pairs
- name: compact
  flush:
  - one
  - two
  indented:
      - three

      - four
- [flow, item]
- { flow: pair }
-   far from the dash
