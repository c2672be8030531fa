match (command):
    case 0 | -1 | 1 + 2j: pass
    case ("go" | "run") as verb if (verb):
        pass
    case [first, *rest] | (first, *rest,):
        pass
    case {"kind": Kind.LEAF,
          "items": [], **others}:
        pass
    # class patterns
    case Point(0, y=(0)) | geometry.Origin():
        pass
    case Segment(
        start=Point(x, _),
        end=None,
    ) if x > 0:
        pass
    case (
        True
        | False
    ):
        pass
    case a, *_:
        pass
    case _:
        pass

match first, [second,
              third]:
    case {} | (): pass
