; The rules of JSX, which TSX and JavaScript share. They read the marks of javascript/common.

(jsx_element open_tag: (_ name: (_) @_open) close_tag: (_ name: (_) @illegal) (#not-eq? @illegal @_open))
(jsx_element open_tag: (_ name: (_)) close_tag: (_ !name)) @illegal
(jsx_element open_tag: (_ !name) close_tag: (_ name: (_))) @illegal
(jsx_expression (spread_element)) @spread
(jsx_opening_element attribute: (jsx_expression) @illegal (#not-marked? @illegal "spread"))
(jsx_self_closing_element attribute: (jsx_expression) @illegal (#not-marked? @illegal "spread"))
(jsx_attribute (jsx_expression) @illegal (#match? @illegal "^\\{\\s*(\\}|\\.\\.\\.)"))
(jsx_expression (sequence_expression) @illegal)
([(jsx_element) (jsx_self_closing_element)] @illegal (#marked? @illegal "head"))
((binary_expression left: (_) @_left operator: ["<" "<<" "<="]) @illegal (#match? @_left ">$"))
((identifier) @illegal (#match? @illegal "-")
 (#not-inside? @illegal "jsx_opening_element jsx_closing_element jsx_self_closing_element"))
