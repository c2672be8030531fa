; What tree-sitter-python accepts and the `ast` module of Python 3.11 does not.

; Python 2. `print >> a, b` is also a tuple of Python 3.
(exec_statement) @illegal
((print_statement) @illegal (#not-match? @illegal "^print >> \\w+(, \\w+)*$"))
"<>" @illegal
(except_clause "," @illegal)
(raise_statement (expression_list) @illegal)
(for_in_clause "," @illegal)
(parameters (tuple_pattern) @illegal)
(lambda_parameters (tuple_pattern) @illegal)
(default_parameter name: (tuple_pattern) @illegal)

; Python 3.12.
(type_alias_statement) @illegal
(function_definition type_parameters: (_) @illegal)
(class_definition type_parameters: (_) @illegal)
((interpolation) @illegal (#match? @illegal "^[^:]*[\\\\#]|\n"))
((string (interpolation) @field) @illegal (#match? @field "'") (#match? @illegal "^\\w*'"))
((string (interpolation) @field) @illegal (#match? @field "\"") (#match? @illegal "^\\w*\""))
((lambda) @illegal (#inside? @illegal "interpolation" "parenthesized_expression argument_list"))

; Keywords are not names.
((identifier) @illegal
 (#any-of? @illegal "False" "None" "True" "and" "as" "assert" "async" "await" "break" "class"
  "continue" "def" "del" "elif" "else" "except" "finally" "for" "from" "global" "if" "import" "in"
  "is" "lambda" "nonlocal" "not" "or" "pass" "raise" "return" "try" "while" "with" "yield"))

; Blocks and clauses that are missing, or do not go together.
((block) @illegal (#not-match? @illegal "\\S"))
(try_statement body: (_) . (else_clause) @illegal)
(try_statement body: (_) @illegal .)
(try_statement (except_clause !value) . (except_clause) @illegal)
(except_clause "*" !value) @illegal
(except_clause "*") @group
(try_statement (except_clause) @a . (except_clause) @illegal
 (#marked? @a "group") (#not-marked? @illegal "group"))
(try_statement (except_clause) @a . (except_clause) @illegal
 (#not-marked? @a "group") (#marked? @illegal "group"))
(assert_statement "," "," @illegal)
((raise_statement) @illegal (#match? @illegal "^raise\\s+from\\b"))
([(argument_list) (dictionary)] @illegal (#match? @illegal "^.\\s*,"))

; A line goes on only within brackets or a long string, or after a backslash. The expression
; follows brackets four deep.
[(expression_statement) (return_statement) (assert_statement) (raise_statement) (delete_statement)
 (with_clause)] @line
[(if_statement condition: (_) @line) (elif_clause condition: (_) @line)
 (while_statement condition: (_) @line) (for_statement right: (_) @line)
 (for_statement left: (_) @line) (match_statement subject: (_) @line)
 (except_clause value: (_) @line) (function_definition return_type: (_) @line)
 (case_clause guard: (_) @line) (decorator (_) @line)]
((_) @illegal (#match? @illegal "\n") (#marked? @illegal "line")
 (#not-match? @illegal
  "(?s)^([^][(){}\n]|\\\\\n|\"{3}.*\"{3}|'{3}.*'{3}|[[({]([^][(){}]|[[({]([^][(){}]|[[({]([^][(){}]|[[({][^][(){}]*[])}])*[])}])*[])}])*[])}])*$"))
; Nor does it go on between two strings, which the grammar takes for two statements.
([(module (_) @a . (expression_statement) @illegal) (block (_) @a . (expression_statement) @illegal)]
 (#match? @a "['\"]$") (#match? @illegal "^\\w{0,2}['\"]"))

; Imports.
([(import_statement) (import_from_statement) (future_import_statement)] @illegal
 (#match? @illegal ",$"))
(import_from_statement name: (_) @illegal (#match? @illegal "\\."))
(future_import_statement name: (_) @illegal (#match? @illegal "\\."))

; `as` belongs to `with`, `except` and patterns.
(with_item (as_pattern) @binds)
(with_clause . (with_item [(parenthesized_expression (as_pattern) @binds) (tuple (as_pattern) @binds)]) .)
(except_clause (as_pattern alias: (as_pattern_target (identifier))) @binds)
(case_pattern (as_pattern) @binds)
((as_pattern) @illegal (#not-marked? @illegal "binds"))
((with_clause) @illegal (#match? @illegal ",$"))
((with_statement) @illegal (#match? @illegal "(?s)^(async )?with [^:]*,\\s*:"))

; What can be assigned to or deleted.
(as_pattern_target (_) @target)
(delete_statement (_) @target)
([(expression_list (_) @part) (tuple (_) @part) (list (_) @part) (parenthesized_expression (_) @part)]
 (#inside? @part "as_pattern_target delete_statement" "attribute subscript"))
([(as_pattern_target (_) @illegal) (delete_statement (_) @illegal) (expression_list (_) @illegal)
  (tuple (_) @illegal) (list (_) @illegal) (parenthesized_expression (_) @illegal)]
 (#marked? @illegal "target part")
 (#not-marked? @illegal
  "identifier attribute subscript tuple list expression_list parenthesized_expression"))
((tuple_pattern) @single (#match? @single "^\\(\\s*[\\w.]+\\s*\\)$"))
(augmented_assignment left: (_) @illegal (#not-marked? @illegal "identifier attribute subscript single"))
(assignment left: (_) @illegal type: (_) (#not-marked? @illegal "identifier attribute subscript single"))
(assignment left: (_) @illegal type: (_) (#match? @illegal "^\\(") (#not-marked? @illegal "single"))
(assignment right: [(augmented_assignment) (pattern_list) (assignment type: (_))] @illegal)
(assignment type: (_) right: (assignment) @illegal)
(augmented_assignment right: [(assignment) (augmented_assignment) (pattern_list)] @illegal)
[(assignment left: (list_splat_pattern) @illegal) (for_statement left: (list_splat_pattern) @illegal)
 (for_in_clause left: (list_splat_pattern) @illegal)]
((tuple_pattern . (list_splat_pattern) .) @illegal (#not-match? @illegal ",\\s*\\)$"))

; Where `:=`, `yield` and `*` may stand without parentheses of their own.
[(parenthesized_expression (named_expression) @bare) (argument_list (named_expression) @bare)
 (list (named_expression) @bare) (tuple (named_expression) @bare) (set (named_expression) @bare)
 (if_statement (named_expression) @bare) (elif_clause (named_expression) @bare)
 (while_statement (named_expression) @bare) (decorator (named_expression) @bare)
 (match_statement (named_expression) @bare) (subscript (named_expression) @bare)
 (list_comprehension (named_expression) @bare) (set_comprehension (named_expression) @bare)
 (generator_expression (named_expression) @bare) (case_clause (if_clause (named_expression) @bare))]
((named_expression) @illegal (#not-marked? @illegal "bare"))
[(list (yield) @illegal) (set (yield) @illegal) (tuple (yield) @illegal)]
[(argument_list (list_splat) @spread) (list (list_splat) @spread) (set (list_splat) @spread)
 (tuple (list_splat) @spread) (expression_list (list_splat) @spread)
 (subscript subscript: (list_splat) @spread)]
((list_splat) @illegal (#not-marked? @illegal "spread"))
((tuple . (list_splat) .) @illegal (#not-match? @illegal ",\\s*\\)$"))
(parenthesized_list_splat) @illegal
([(list_splat (_) @illegal) (dictionary_splat (_) @illegal)]
 (#marked? @illegal "comparison_operator not_operator boolean_operator lambda conditional_expression")
 (#not-inside? @illegal "argument_list" "list set tuple dictionary expression_list subscript"))

; Operands that bind too loosely.
(boolean_operator (lambda) @illegal)
(not_operator (lambda) @illegal)
(conditional_expression (lambda) @illegal . ["if" "else"])
(conditional_expression "if" . (conditional_expression) @illegal . "else")
(for_in_clause right: [(lambda) (conditional_expression)] @illegal)
(if_clause [(lambda) (conditional_expression)] @illegal)
((await (_) @illegal) (#match? @illegal "^([-+~]|await\\b)"))

; The order of arguments and parameters.
(argument_list (keyword_argument) . (list_splat) @late)
(argument_list (_) @a . (_) @illegal
 (#marked? @a "keyword_argument dictionary_splat late")
 (#not-marked? @illegal "keyword_argument dictionary_splat late"))
[(default_parameter) (typed_default_parameter)] @default
[(keyword_separator) (list_splat_pattern) (typed_parameter (list_splat_pattern))] @star
[(dictionary_splat_pattern) (typed_parameter (dictionary_splat_pattern))] @stars
([(parameters (_) @a . (_) @illegal) (lambda_parameters (_) @a . (_) @illegal)]
 (#marked? @a "default") (#not-marked? @illegal "default star stars positional_separator"))
([(parameters (_) @a . (_) @illegal) (lambda_parameters (_) @a . (_) @illegal)]
 (#marked? @a "stars"))
([(parameters (_) @a (_) @illegal) (lambda_parameters (_) @a (_) @illegal)]
 (#marked? @a "star") (#marked? @illegal "star positional_separator"))
([(parameters (_) @a (positional_separator) . (_) @illegal)
  (lambda_parameters (_) @a (positional_separator) . (_) @illegal)]
 (#marked? @a "default") (#not-marked? @illegal "default star stars"))
([(parameters) (lambda_parameters)] @illegal
 (#match? @illegal "(?s)^\\(?\\s*/|,\\s*/\\s*,(.*,)?\\s*/|(^|[(,])\\s*\\*\\s*(,?\\s*\\)?$|,\\s*\\*)"))
([(list_splat_pattern [(attribute) (subscript)] @illegal)
  (dictionary_splat_pattern [(attribute) (subscript)] @illegal)]
 (#inside? @illegal "parameters lambda_parameters" "for_in_clause"))
(lambda_parameters [(typed_parameter) (typed_default_parameter)] @illegal)

; Annotations are expressions: `a: b` is a slice, and `*a` an element of a subscript.
(type_parameter (type [(constrained_type) (splat_type)] @indexes))
(typed_parameter (list_splat_pattern) type: (type (splat_type) @indexes))
([(constrained_type) (splat_type)] @illegal (#not-marked? @illegal "indexes"))
((splat_type) @illegal (#match? @illegal "^\\*\\*"))
(union_type (type [(lambda) (not_operator)] @illegal))
(member_type (type (integer) @illegal))

; Literals. Bytes and text are not joined.
(concatenated_string (string) @a . (string) @illegal
 (#match? @a "^\\w?[bB]") (#not-match? @illegal "^\\w?[bB]"))
(concatenated_string (string) @a . (string) @illegal
 (#not-match? @a "^\\w?[bB]") (#match? @illegal "^\\w?[bB]"))
((attribute object: (integer)) @illegal (#match? @illegal "^\\w+\\."))
((string) @illegal (#match? @illegal "^\\w?[bB]\\w?['\"].*[^\\x00-\\x7f]"))

; Patterns.
((complex_pattern) @illegal (#not-match? @illegal "^[^jJ]*[jJ]$"))
(class_pattern (case_pattern (keyword_pattern) @keyword))
((keyword_pattern) @illegal (#not-marked? @illegal "keyword"))
(class_pattern (case_pattern (keyword_pattern)) . (case_pattern) @illegal
 (#not-match? @illegal "^\\w+\\s*="))
(list_pattern (case_pattern (splat_pattern) @rest) (#not-match? @rest "^\\*\\*"))
([(tuple_pattern (case_pattern (splat_pattern) @rest) ",") (tuple_pattern "," (case_pattern (splat_pattern) @rest))
  (case_clause (case_pattern (splat_pattern) @rest) ",") (case_clause "," (case_pattern (splat_pattern) @rest))]
 (#not-match? @rest "^\\*\\*"))
(dict_pattern (splat_pattern) @rest . (#match? @rest "^\\*\\*\\s*[^_\\s]"))
((splat_pattern) @illegal (#not-marked? @illegal "rest"))
(dict_pattern key: (_) @illegal
 (#not-marked? @illegal
  "string concatenated_string integer float complex_pattern true false none dotted_name"))
(dict_pattern key: (dotted_name) @illegal (#not-match? @illegal "\\."))
(dict_pattern "_" @illegal)
(as_pattern (case_pattern (as_pattern) @illegal))
((as_pattern (case_pattern) (identifier) @illegal) (#eq? @illegal "_"))
