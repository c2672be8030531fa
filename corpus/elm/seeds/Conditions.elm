module Conditions exposing (grade, sign)


sign n =
    if n < 0 then -1 else 1


grade depth draught =
    if (depth > draught + 2) && not (isClosed depth) then
        Safe

    else if
        depth > draught
            || isRising depth
    then
        Careful (if depth == 0 then 1 else 2)

    else
        {- Wait for the tide. -}
        Aground
