; The grammar reads a stream of values, but a document holds one.
(document (_value) (_value)) @illegal

; A point needs a digit after it, and \u needs four.
((number) @illegal (#match? @illegal "\\.($|[eE])"))
((string) @illegal (#match? @illegal "\\\\u[[:xdigit:]]{0,3}[^[:xdigit:]]"))
