module Cases exposing (describe)


describe : Maybe (List Int) -> String
describe readings =
    case readings of
        Nothing -> "none"

        Just [] ->
            "empty"

        -- One or two.
        Just [ 0, _ ] ->
            "starts dry"

        Just ((first :: _ :: rest) as whole) ->
            case ( first, 'x' ) of
                ( 1, 'x' ) ->
                    String.fromInt (List.length whole)

                _ ->
                    describe (Just rest)

        Just (Wrapped Empty "text" ()) ->
            ""
