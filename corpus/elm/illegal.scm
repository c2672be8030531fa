; A module has one header.
(module_declaration (module) @once)

; Types and aliases share their names.
(type_declaration name: (_) @fresh)
(type_alias_declaration name: (_) @fresh)

; The grammar reads a keyword as a name wherever the keyword cannot stand.
((lower_case_identifier) @illegal
 (#any-of? @illegal "if" "then" "else" "case" "of" "let" "in" "type" "module" "where" "import"
  "exposing" "as" "port"))
(invalid_string_escape) @illegal

; Only a `let` destructures, and then not without brackets.
(file (value_declaration pattern: (_) @illegal))
((value_declaration pattern: (_) @illegal) (#not-match? @illegal "^[({_]"))
(value_declaration pattern: (pattern [(as) (cons_pattern)] @illegal))

; Nor does a lambda.
(anonymous_function_expr (pattern [(as) (cons_pattern) (union_pattern (_) (_))] @illegal))

; What reaches as far right as it can is no argument, and no left operand.
[(if_else_expr) (let_in_expr) (anonymous_function_expr)] @open
((case_of_expr) @open (#not-match? @open "^\\("))
((function_call_expr (_) @illegal) (#marked? @illegal "open"))
((bin_op_expr (_) @illegal . (operator)) (#marked? @illegal "open"))
((negate_expr (_) @illegal) (#marked? @illegal "open negate_expr"))
((negate_expr) @illegal (#match? @illegal "^-\\s"))

; Branches on lines of their own cannot be misread as arguments.
((case_of_expr (of) . (case_of_branch)) @illegal (#not-match? @illegal "\\bof *\\n"))

; Operators are declared before all else, each as the name of a function.
(file
  [(value_declaration) (type_declaration) (type_alias_declaration) (type_annotation)
  (port_annotation)]
  (infix_declaration) @illegal)
((infix_declaration (value_expr) @illegal) (#not-match? @illegal "^[a-z]\\w*$"))
((infix_declaration precedence: (number_literal) @illegal) (#not-match? @illegal "^\\d$"))

; elm-format takes a module without declarations, and an annotation without its definition.
(file [(value_declaration) (type_declaration) (type_alias_declaration) (port_annotation)]) @declares
((file) @incomplete (#not-marked? @incomplete "declares"))
(value_declaration (function_declaration_left . (lower_case_identifier) @defined))
((type_annotation name: (_) @incomplete) (#not-among? @incomplete "defined"))
