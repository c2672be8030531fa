module Literals exposing (numbers, texts)


numbers =
    [ 0, 42, 0xFF, 0x1f, 3.140, 1e3, 6.02e-23 ]


texts =
    ( "tab\t \"quoted\" \u{00e9}", [ 'a', '\n', '\'' ], "-- not a comment" )


poem =
    """The tide comes in,
  the "tide" goes out."""


shader =
    [glsl| void main () { gl_FragColor = vec4(1.0); } |]
