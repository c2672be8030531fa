f"{a["k"]} {f"{b}"} {f'{f"{c}"}'}"
f'{'\n'.join(lines)} {'it\'s'} {"""a"""}'
f"{a:{"<" if b else ">"}{width}} {c["k"]=}"
f"{
    a + b
} and {[
    1, 2,
]}"
f"""{
    total  # so far
:>10}"""
f"{*a,} {a!r:{b!s}}"
