match a,:
    case []: pass
    case [_] | (_,) | [*_]: pass
    case (b): pass
match a := f():
    case -1.5 - 2J | -0 | 0XF | b"a" b'b' | "c" 'd' | None: pass
    case {1: _, "k": [b], K.a: {}, None: C(),}: pass
    case {**rest}: pass
    case (1 as b) | (2 as b): pass
    case [(1 | 2) as b, (3 as c) as d]: pass
    case a.b.C(D(), e=[], f=_,) if (g := h): pass
    case *b, c if b and c: pass
    case 1, : pass

    case "first long alternative" | "second long alternative" | "third long alternative":
        pass
    case Config(host=str(host), port=int(port)) if host in allowed_hosts and port > 1024:
        pass
match [a]:
    case _ if b: pass
match = case = type = _ = 1
match(a)
case[a].b = type(a)
