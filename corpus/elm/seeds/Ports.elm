port module Ports exposing
    ( receive
    , send
    )

import Json.Encode as Encode


port send : Encode.Value -> Cmd msg


port receive :
    (String -> msg)
    -> Sub msg



-- SUBSCRIPTIONS


subscriptions _ =
    Sub.batch
        [ receive Received
        , every 1000 <| \time -> Tick time
        ]
