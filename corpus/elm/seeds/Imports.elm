module Harbour.Imports exposing (Boat, Tide(..), launch, moor)

{-| Boats and their berths.

@docs Boat, Tide, launch, moor

-}

import Set
import Dict exposing (Dict)
import Html.Attributes as Attributes exposing (..)
import Parser
    exposing
        ( Parser
        , Step(..)
        , (|.)
        , (|=)
        )


{-| Puts a boat to sea. -}
launch boat =
    Dict.singleton boat.name boat


moor =
    Set.empty -- for now
