quotes = ['single', "double", 'it\'s', 'say "hi"', '', "\u00e9\n\N{BULLET}"]
greeting = ("héllo wörld", '日本語のテキスト', "🙂")
prefixed = (r"\d+", B'\x00', Rb"\raw", u"old")
numbers = [0XFF, 0b11, 0O17, 1_000, 1E3, .5, 5., 2J, 1e+10]
message = ("the first part of a message, "
           'the second part, '
           f"and {count} more")
warn(
    "short " "pieces",
    "value: %s and %s"
    % (a, b),
)
formatted = f"{name!r:>{width}} {{literal}} {value:.2f} {table['key']} {a + b = }"
block = """first
    second
""".strip()
render('''
text {}
'''.format(1), indent=2)
description = ("a single piece of text that is just about long enough to reach the edge")
