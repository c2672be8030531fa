module Operators exposing (total)


total boats =
    boats
        |> List.filter (\boat -> boat.length >= 10)
        |> List.map (.fee >> toFloat << abs)
        |> List.foldl (+) 0


formula a b =
    (a + b) * -a ^ 2 // (3) - ((b)) + -(a * b)


message count =
    Debug.log "count" <|
        "there are " ++ String.fromInt count ++ " boats in the outer harbour"
