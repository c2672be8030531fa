; What tree-sitter-lua accepts and `luac5.4 -p` does not.

; Keywords are not names.
((identifier) @illegal
 (#any-of? @illegal "and" "break" "do" "else" "elseif" "end" "false" "for" "function" "goto" "if"
  "in" "local" "nil" "not" "or" "repeat" "return" "then" "true" "until" "while"))

; The numbers of LuaJIT.
((number) @illegal (#match? @illegal "(?i)^0b|(ll|i)$"))

; `break` needs a loop, and `...` a function that takes it.
[(for_statement body: (_) @loop) (while_statement body: (_) @loop) (repeat_statement body: (_) @loop)]
((break_statement) @illegal
 (#not-inside? @illegal "loop" "function_declaration function_definition"))
[(function_declaration (parameters (vararg_expression)))
 (function_definition (parameters (vararg_expression)))] @variadic
((vararg_expression) @illegal
 (#not-inside? @illegal "variadic chunk" "function_declaration function_definition"))

; A label is defined once. Every `goto` leads to `::continue::` at the end of a block around it,
; which is in the scope of no local.
((label_statement (identifier) @fresh) (#not-eq? @fresh "continue"))
((block (label_statement (identifier) @name) .) @continues (#eq? @name "continue"))
((label_statement (identifier) @name) @label (#eq? @name "continue"))
([(block (label_statement) @illegal . (_)) (chunk (label_statement) @illegal)]
 (#marked? @illegal "label"))
(repeat_statement body: (_) @illegal (#marked? @illegal "continues"))
((goto_statement (identifier) @name) (#spell! @name "continue"))
((goto_statement) @illegal
 (#not-inside? @illegal "continues" "function_declaration function_definition"))

; There are two attributes, a list has one `<close>`, and neither kind of local is assigned to.
((attribute (identifier) @name) (#spell! @name "const" "close"))
(variable_list (attribute) (attribute) @illegal (#not-match? @illegal "const"))
(variable_list (attribute) @a (attribute) @illegal (#not-match? @a "const"))
(variable_list (identifier) @constant . (attribute))
(variable_declaration (assignment_statement (variable_list (identifier) @declared)))
(assignment_statement (variable_list (identifier) @illegal)
 (#not-marked? @illegal "declared") (#among? @illegal "constant"))
(function_declaration name: (identifier) @illegal (#among? @illegal "constant"))

; Only the first line may start with `#`.
((hash_bang_line) @illegal (#not-match? @illegal "^#!"))

; A number does not touch a keyword.
((chunk) @illegal (#match? @illegal "\\b\\d+[g-oq-wyz]"))
