module Types exposing (..)


type Tide = High | Low


type Tree a
    = Leaf
    | Node (Tree a) a (Tree a)
    | Labelled { label : String, weight : ( Int, Float ) }


type alias Boat =
    { name : String
    , crew : List (Maybe Person)
    , onArrival : (Int -> msg) -> Cmd msg
    }


type alias Named a =
    { a | name : String }


fold :
    (a -> b -> b)
    -> b
    -> Tree (a)
    -> ()
fold step start tree =
    ()
