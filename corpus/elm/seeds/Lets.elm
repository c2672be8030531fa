module Lets exposing (area)


area { width, height } =
    let
        margin : Float
        margin = 2

        ( inner, outer ) =
            ( width - margin, width + margin )

        scale factor value =
            let half = factor / 2 in half * value
    in
    scale (inner) (outer * height)
