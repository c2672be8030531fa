effect module Effects where { command = MyCmd, subscription = MySub } exposing (perform, (|=))


infix left 6 (|=) = combine


perform task =
    command
        ( Perform task
        , Nothing
        )
