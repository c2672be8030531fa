module Docs exposing (one, Two(..), three)

{-|No space.

Title
=====
* star
    + nested

1) three
2) four

@docs one,Two
@docs three

    import A exposing (b,a)
    one=[1,2]

-}

import A exposing (b, a, a, C(..), C)
import A as B


{-| Some *stress*, __bold__, `code` and a [link][1].

```
one  1 --> 2
```

> quoted

    case x of
      A->1

[1]: https://example.org
-}
one = 1


{-|-}
type Two = Two


{-| a | b
--|--
1 | {- nested -} 2
-}
three = 3
