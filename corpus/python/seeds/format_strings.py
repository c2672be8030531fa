f"", F'a', rf"\d{a}", fR'{a}\n', f"{{}}", f"{{{a}}}"
f"{a!s} {b!a:^10} {c:{d}.{e}f} {g:} {h:%Y-%m-%d} {i:#X}"
f"{a=} { b = !r} {c=:>5} {d+e  =}"
f"{ a } {b+c} {d[ 1 ]} {e( 1,2 )} {g,} {h if i else j}"
f"{ {1: 2}[1] } { {a} } {(lambda: 1)()} {(a := 1)} {a!=b}"
f'{a["k"]}', f"{a['k']} \"q\"", f'"{a}"', f'{a:"^9}', f"{f'{a}'}"
f'''{a
  + b} "c" {"d"}'''
f"\N{EM DASH}{a}\x1B\U0001f30a"
'a' f'{b}' "c" r'\d' f"e"
b'a' B"\xFF" br'\b'
'''a"''', """b'""", '\'"', "\'", R'"', U'a'
text = 'one \
two'
log(f"the request to {service.name} failed after {attempts + 1} attempts: {error!r}")
0_0, 0XdeadBEEF, 1_0.0_1E+0_1, 1.E5, .0J, 00, 1e-0
