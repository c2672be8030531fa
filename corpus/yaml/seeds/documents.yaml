first: 1
list: [a, b]
---
- second
- [c, d]
...
--- a scalar after the marker
--- !tagged
fourth: { e: f }
---
# Only a comment.
---
"last"
