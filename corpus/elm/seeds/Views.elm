module Views exposing (view)

import Html exposing (Html, button, div, text)


view : Model -> Html Msg
view model =
    div [ class "harbour", id "main" ]
        [ button [ onClick (Select model.first), disabled False ] [ text "Go" ]
        , div []
            (List.indexedMap
                (\index ( name, _ ) ->
                    row index name
                )
                model.boats
            )

        -- The footer.
        , Html.footer [] [text "a",
            text "b"]
        ]
