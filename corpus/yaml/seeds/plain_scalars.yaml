integers: [0, -17, +4, 0o17, 0xFF]
floats: [1.50, -.5, 6.02e+23, .inf, .nan]
booleans: [true, False, yes, off]
day: 2026-03-14
moment: 2026-03-14T09:26:53.5Z
path: /srv/data#not-a-comment
signs: a - b, c? [d] {e} f:g
dash: -minus
folded: this text goes on
  over a second line

  and after a break
wide: a plain text with so many words in it that it runs well past the margin of an ordinary page
key with spaces: größe 世界
