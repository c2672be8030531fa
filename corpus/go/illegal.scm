; A file is one package clause, then imports, then declarations.
(package_clause "package" @once)
((source_file (_) @illegal)
 (#not-marked? @illegal "package_clause import_declaration function_declaration method_declaration \
                         const_declaration var_declaration type_declaration comment"))
(source_file
  [(function_declaration) (method_declaration) (const_declaration) (var_declaration)
   (type_declaration)]
  (import_declaration) @illegal)
((import_spec path: (_) @illegal) (#not-match? @illegal "^.[\\w./-]+.$"))

; The grammar reads a keyword as a name wherever the keyword cannot stand.
([(identifier) (type_identifier) (field_identifier) (package_identifier) (label_name)] @illegal
 (#any-of? @illegal "break" "case" "chan" "const" "continue" "default" "defer" "else" "fallthrough"
  "for" "func" "go" "goto" "if" "import" "interface" "map" "package" "range" "return" "select"
  "struct" "switch" "type" "var"))

; It also lets a line end where Go would insert a semicolon.
([(argument_list) (parameter_list) (literal_value) (type_arguments) (type_parameter_list)
  (parenthesized_expression) (parenthesized_type) (index_expression)] @illegal
 (#match? @illegal "[\\w)\\]}\"'`] *\\n\\s*[)\\]}]$"))

; It ends a statement at a NUL, and is lax about escapes and commas.
((source_file) @illegal (#match? @illegal "\\x00"))
((rune_literal) @illegal (#match? @illegal "^'(\\\\\"|\\\\[4-7]\\d\\d)?'$"))
([(literal_value) (parameter_list)] @illegal (#match? @illegal "^.\\s*,"))

; Constants: the first of a group has a value.
((const_declaration . (const_spec !value) @illegal))

; Parameters are all named or all unnamed, and only the last is variadic.
(parameter_list (parameter_declaration name: (_))) @named
(parameter_list (variadic_parameter_declaration name: (_))) @named
((parameter_list [(parameter_declaration !name) (variadic_parameter_declaration !name)]) @illegal
 (#marked? @illegal "named"))
(parameter_list (variadic_parameter_declaration) . (_) @illegal)
(argument_list (variadic_argument) . (_) @illegal)
[(function_declaration result: (parameter_list) @results)
 (method_declaration result: (parameter_list) @results)
 (method_elem result: (parameter_list) @results)
 (function_type result: (parameter_list) @results)
 (func_literal result: (parameter_list) @results)]
((parameter_list (variadic_parameter_declaration)) @illegal (#marked? @illegal "results"))

; `~T` and unions are for constraints.
(interface_type (type_elem (negated_type) @constraint))
(type_constraint (negated_type) @constraint)
((negated_type) @illegal (#not-marked? @illegal "constraint"))
(type_arguments (type_elem "|" @illegal))

; Only a named type takes type arguments, and a type is no value.
((type_instantiation_expression type: (_) @illegal)
 (#not-marked? @illegal "type_identifier qualified_type"))
((type_conversion_expression type: (_) @illegal)
 (#marked? @illegal "function_type channel_type pointer_type"))
((call_expression function: (_) @illegal type_arguments: (_))
 (#not-marked? @illegal "identifier selector_expression"))

; A name after the `[` of a declared type starts its parameters. An alias has none before Go 1.24.
((type_spec type: (array_type length: (_) @illegal)) (#match? @illegal "^\\w+\\s*[\\[(*]"))
(type_alias type_parameters: (_) @illegal)

; A point after a number belongs to the number.
(selector_expression operand: (int_literal) @illegal)
(type_assertion_expression operand: (int_literal) @illegal)
(type_switch_statement value: (int_literal) @illegal)
(variadic_argument (int_literal) @illegal)

; Operators that would be read as one.
((binary_expression operator: "<") @illegal (#match? @illegal "^[^<]*<-"))
((unary_expression) @illegal (#match? @illegal "^(\\+\\+|--|&&|&\\^)"))

; Statements.
((go_statement (_) @illegal) (#not-marked? @illegal "call_expression comment"))
((defer_statement (_) @illegal) (#not-marked? @illegal "call_expression comment"))
[(short_var_declaration left: (expression_list) @declared)
 (range_clause left: (expression_list) @declared ":=")
 (receive_statement left: (expression_list) @declared ":=")
 (type_switch_statement alias: (expression_list) @declared)]
((expression_list (_) @illegal) @list
 (#marked? @list "declared") (#not-marked? @illegal "identifier comment"))
(range_clause left: (expression_list "," "," @illegal))
(receive_statement left: (expression_list "," "," @illegal))
(type_switch_statement alias: (expression_list "," @illegal))
((type_switch_statement value: (_) @illegal)
 (#marked? @illegal "unary_expression binary_expression"))
((labeled_statement) @illegal (#match? @illegal ":$")
 (#inside? @illegal "expression_case type_case default_case communication_case" "block"))
(for_clause update: (short_var_declaration) @illegal)

; In the header of a statement, a brace after a type's name opens the body.
((composite_literal type: [(type_identifier) (qualified_type) (generic_type)]) @illegal
 (#inside? @illegal "if_statement for_statement expression_switch_statement type_switch_statement"
  "block statement_list parenthesized_expression argument_list literal_value expression_case"))

; A line that ends with `]` ends its declaration, though the grammar reads on.
([(array_type) (slice_type) (map_type)] @illegal (#match? @illegal "^[^\\]]*\\][ \t]*\n"))
