module Patterns exposing (..)


type Never a b = Never (Never a b) {} () (a -> b)


type alias Deep a = { a | b : { c : ( (), {} ) }, d : (A.B a -> a) -> a }


first (Id id) (( a, _, _ ) as all) { b } () _ =
    \(Box (x)) { y } _ -> \z -> -x - -y + (-z) - (.a b).c


second v =
    let
        (Id n) = v
        { a, b } = v
        _ = (::) 1 <| (\x -> x) <| if a then [] else [ [], [ () ] ]
    in
    case (case v of A -> 1) of
        [ [], [ A.B _ ] ] -> let c = 1 in c
        (x :: y) :: ([] as z) -> { v | a = \_ -> 1 }
        '\u{1F30A}' -> """""" ++ """\""""
        _ -> (if a then f else g) -1 <| case v of _ -> 0
