t"", T'a {b}', rt"\d{a}", tR'{a}'
t"{a!r:>{width}} { b = } {c["k"]} {{d}}"
t"{f"{a}"} {t'{b}'}"
page = (t"<p>{title}</p>"
        t'<a href="{url}">')
t'''{a}
  {b+1}'''
