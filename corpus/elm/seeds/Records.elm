module Records exposing (initial, rename)


initial =
    { name = "Petrel", position = { x = 0, y = 0 }, crew = [], extra = {} }


rename name model =
    { model
        | name = String.trim name
        , history = model.name :: model.history
        , moved = (locate model).position.x /= 0
    }


names boats =
    List.map .name [ { initial | name = "Skua" }, initial ]
