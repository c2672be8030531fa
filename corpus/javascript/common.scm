; The rules that JavaScript and TypeScript share. Each includes them in its illegal.scm.

; Not in a module.
[(with_statement) (html_comment)] @illegal
[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)
 (statement_identifier)] @name
((_) @illegal
 (#any-of? @illegal
  "await" "break" "case" "catch" "class" "const" "continue" "debugger" "default" "delete"
  "do" "else" "enum" "export" "extends" "false" "finally" "for" "function" "if" "implements"
  "import" "in" "instanceof" "interface" "let" "new" "null" "package" "private" "protected"
  "public" "return" "static" "super" "switch" "this" "throw" "true" "try" "typeof" "var"
  "void" "while" "with" "yield")
 (#marked? @illegal "name"))
((number) @illegal (#match? @illegal "^0[0-9_]"))
((escape_sequence) @illegal (#match? @illegal "^.([1-9]|0[0-9])"))
((regex_flags) @_flags (#spell! @_flags "g" "i" "u" "v" "gi" "mg" "sy" "dgimsuy"))
((regex) @illegal (#match? @illegal "^/[*/]|\\s[a-z]+$"))

; Scopes. An @enclosure holds statements that no jump leaves, though it is no function.
[(function_declaration) (function_expression) (generator_function)
 (generator_function_declaration) (method_definition)] @function
[(formal_parameters) (computed_property_name) (decorator)] @header
[(function_declaration "async") (function_expression "async") (generator_function "async")
 (generator_function_declaration "async") (method_definition "async") (arrow_function "async")] @async
[(generator_function) (generator_function_declaration) (method_definition "*")] @generator
[(for_statement) (for_in_statement) (while_statement) (do_statement)] @loop
((meta_property "new") @illegal (#not-inside? @illegal "function initializer" "header"))
((identifier) @illegal (#eq? @illegal "arguments") (#inside? @illegal "initializer" "function"))
(class_static_block) @enclosure
("await" @illegal
 (#not-inside? @illegal "async program" "function arrow_function initializer header enclosure"))
((yield_expression) @illegal
 (#not-inside? @illegal "generator" "function arrow_function initializer header enclosure"))
((return_statement) @illegal (#not-inside? @illegal "function arrow_function" "enclosure"))

; Jumps. A query cannot pair a jump with its label, so only these names are jumped to.
(labeled_statement label: (_) @label)
((labeled_statement label: (_) @_name) @illegal
 (#inside? @illegal "labeled_statement") (#among? @_name "label"))
((labeled_statement label: (_) @_name body: (_) @_body) @outer
 (#eq? @_name "outer") (#marked? @_body "loop"))
((labeled_statement label: (_) @_name) @block (#eq? @_name "block"))
(break_statement label: (_) @illegal (#not-any-of? @illegal "outer" "block"))
(continue_statement label: (_) @illegal (#not-eq? @illegal "outer"))
((break_statement !label) @illegal
 (#not-inside? @illegal "loop switch_body" "function arrow_function enclosure"))
((continue_statement) @illegal (#not-inside? @illegal "loop" "function arrow_function enclosure"))
((statement_identifier) @illegal (#not-marked? @illegal "label") (#eq? @illegal "outer")
 (#not-inside? @illegal "outer" "function arrow_function enclosure"))
((statement_identifier) @illegal (#not-marked? @illegal "label") (#eq? @illegal "block")
 (#not-inside? @illegal "block" "function arrow_function enclosure"))

; Where a statement may stand.
(if_statement consequence: (_) @body)
(else_clause (_) @body)
(labeled_statement body: (_) @body)
(for_statement body: (_) @body)
(for_in_statement body: (_) @body)
(while_statement body: (_) @body)
(do_statement body: (_) @body)
((declaration) @illegal (#marked? @illegal "body") (#not-marked? @illegal "variable_declaration"))
((expression_statement) @illegal (#match? @illegal "^(\\{|@|(async\\s+)?function\\b|class\\b)"))
(export_statement value: (_) @illegal (#match? @illegal "^(@|(async\\s+)?function\\b|class\\b)")
 (#not-marked? @illegal "function class"))
(arrow_function body: (_) @illegal (#match? @illegal "^\\{") (#not-marked? @illegal "statement_block"))
(try_statement !handler !finalizer) @illegal
(switch_body (switch_default) (switch_default)) @illegal
((throw_statement) @illegal (#match? @illegal "^throw *\\n"))

; Declarations that need a value, and loop heads.
(variable_declarator name: [(object_pattern) (array_pattern)] !value) @illegal
(for_in_statement value: (_) @illegal)
(for_in_statement "await" operator: "in") @illegal
(for_in_statement operator: "of" right: (sequence_expression) @illegal)
(for_in_statement left: (identifier) @illegal (#any-of? @illegal "async" "of"))
(for_statement initializer: (_) @illegal (#match? @illegal "\\bin\\b"))
(for_statement initializer: [(lexical_declaration) (variable_declaration)] @illegal
 (#not-match? @illegal ";$"))

; Precedence: what binds loosely needs parentheses as an operand, and any operator does as a head.
(binary_expression left: (_) @operand right: (_) @operand)
(unary_expression argument: (_) @operand @tight)
(await_expression (_) @operand @tight)
(ternary_expression condition: (_) @operand)
(member_expression object: (_) @head)
(subscript_expression object: (_) @head)
(call_expression function: (_) @head)
(new_expression constructor: (_) @head @constructed)
([(arrow_function) (yield_expression) (assignment_expression) (augmented_assignment_expression)
  (ternary_expression)] @illegal (#marked? @illegal "operand head"))
((binary_expression) @illegal (#marked? @illegal "tight head"))
([(unary_expression) (await_expression) (update_expression)] @illegal (#marked? @illegal "head"))
(binary_expression left: [(unary_expression) (await_expression)] operator: "**") @illegal
(binary_expression operator: ["&&" "||"]) @logical
(binary_expression operator: "??") @nullish
(binary_expression (binary_expression) @illegal (#marked? @illegal "logical")
 (#inside? @illegal "nullish" "binary_expression"))
(binary_expression (binary_expression) @illegal (#marked? @illegal "nullish")
 (#inside? @illegal "logical" "binary_expression"))
(member_expression object: (number) @illegal (#match? @illegal "^[0-9_]+$"))
(unary_expression operator: "delete" argument: (_) @illegal
 (#match? @illegal "^[\\s(]*[\\pL\\w$]+[\\s)]*$|#[\\w$]+[\\s)]*$"))

; An optional chain is no target, tag or constructor.
([(member_expression) (subscript_expression) (call_expression)] @chain (#match? @chain "\\?\\."))
(call_expression function: (_) @illegal arguments: (template_string) (#marked? @illegal "chain"))
(new_expression constructor: (_) @illegal (#marked? @illegal "chain"))
((new_expression !arguments) @illegal (#marked? @illegal "head") (#not-marked? @illegal "constructed"))
(new_expression constructor: (_) @illegal (#match? @illegal "^(import|super)\\s*(\\(|$)"))

; What can be assigned to, and what can be bound.
(assignment_expression left: (_) @target)
(for_in_statement left: (_) @target)
(augmented_assignment_expression left: (_) @target @simple)
(update_expression argument: (_) @target @simple)
(array_pattern (_) @target)
(rest_pattern (_) @target)
(pair_pattern value: (_) @target)
(assignment_pattern left: (_) @target)
(variable_declarator name: (_) @target)
(catch_clause parameter: (_) @target)
(arrow_function parameter: (_) @target)
(shorthand_property_identifier_pattern) @target
(for_in_statement !kind) @assigning
[(assignment_expression) (augmented_assignment_expression) (update_expression)] @assigning
[(variable_declarator) (formal_parameters) (catch_clause) (arrow_function)
 (for_in_statement kind: _)] @binding
(parenthesized_expression . [(identifier) (member_expression) (subscript_expression)] @_inner .
 (#not-marked? @_inner "chain")) @place
[(member_expression) (subscript_expression)] @place
([(member_expression) (subscript_expression)] @illegal
 (#marked? @illegal "target") (#marked? @illegal "chain"))
([(identifier) (shorthand_property_identifier_pattern)] @illegal
 (#any-of? @illegal "arguments" "eval") (#marked? @illegal "target"))
(object_assignment_pattern left: [(object_pattern) (array_pattern)] @illegal)
(assignment_pattern left: (rest_pattern) @illegal)
(pair_pattern value: (rest_pattern) @illegal)
(object_pattern (rest_pattern [(object_pattern) (array_pattern)] @illegal))
(object_pattern (rest_pattern) . ",") @illegal
(array_pattern (rest_pattern) . ",") @illegal

; Only arrays have holes.
(arguments ["(" ","] @illegal . ",")
(object ["{" ","] @illegal . ",")
[(named_imports "{" . ",") (export_clause "{" . ",")] @illegal
(object_pattern ["{" ","] @illegal . ",")

; No name is declared twice.
([(identifier) (undefined) (shorthand_property_identifier_pattern)] @fresh
 (#marked? @fresh "target") (#inside? @fresh "binding" "assigning"))
(function_declaration name: (_) @fresh @named)
(generator_function_declaration name: (_) @fresh @named)
(class_declaration name: (_) @fresh @named)
(function_expression name: (_) @named)
(generator_function name: (_) @named)
(class name: (_) @named)
(import_clause (identifier) @fresh @named)
(namespace_import (identifier) @fresh @named)
(import_specifier name: (_) @fresh @named !alias)
(import_specifier alias: (_) @fresh @named)
((identifier) @illegal (#any-of? @illegal "arguments" "eval") (#marked? @illegal "named"))
(pair key: (_) @once (#match? @once "__proto__"))
((statement_block . (expression_statement (string) @_text)) @illegal (#match? @_text "use strict"))

; Imports and exports. Without `from`, a name would have to be declared, and not renamed.
(export_statement (export_clause (export_specifier)) !source) @illegal
(export_statement "default" @once)
(export_specifier name: (_) @exported !alias)
(export_specifier alias: (_) @exported)
(namespace_export (_) @exported)
((identifier) @fresh (#marked? @fresh "exported"))
((string) @once (#marked? @once "exported"))
(export_statement decorator: (_) declaration: (_) @illegal
 (#not-match? @illegal "^(abstract\\s+)?class\\b"))
(export_statement decorator: (_) value: (_) @illegal (#not-match? @illegal "^class\\b"))
((import_attribute) @illegal
 (#not-match? @illegal "^with\\s*\\{\\s*(([a-z]+|\"[^\"]*\")\\s*:\\s*(\"[^\"]*\"|'[^']*')\\s*,?\\s*)?\\}$"))
(call_expression function: (import) arguments: (arguments . (expression) . (expression)? .) @specifier)
(call_expression function: (import) arguments: (_) @illegal (#not-marked? @illegal "specifier"))
(call_expression function: (import) arguments: (arguments [(spread_element) ((_) (_) (_))] @illegal))
(member_expression object: (import) @illegal)

; Methods and classes.
(method_definition "async" ["get" "set"]) @illegal
(method_definition "set" parameters: (_) @setter)
((formal_parameters) @illegal (#marked? @illegal "setter")
 (#match? @illegal "^\\(\\s*(\\)|\\.\\.\\.|this\\b)|[,?]"))
(class_body (method_definition name: (_) @_name (#match? @_name "^.?constructor.?$")) @constructor)
(class_body (method_definition name: (_) @_a) (method_definition name: (_) @illegal)
 (#eq? @_a "constructor") (#eq? @illegal "constructor"))
(method_definition "static" name: (_) @illegal (#match? @illegal "^.?prototype.?$"))
((decorator) @illegal (#match? @illegal "#|\\?\\."))

; `super` is called in the constructor of a derived class, and has properties in any method.
(call_expression function: (super) @inherited . (arguments)
 (#inside? @inherited "constructor" "function initializer header") (#inside? @inherited "derived" "class_body"))
(member_expression object: (super) @inherited !optional_chain property: (property_identifier)
 (#inside? @inherited "method_definition initializer" "function header"))
(subscript_expression object: (super) @inherited !optional_chain
 (#inside? @inherited "method_definition initializer" "function header"))
((super) @illegal (#not-marked? @illegal "inherited"))

; A private name is used in the class that declares it. So that this can be told, one class has any.
(member_expression property: (private_property_identifier) @used)
(binary_expression left: (private_property_identifier) @used)
((binary_expression left: (private_property_identifier)) @illegal (#marked? @illegal "operand"))
((private_property_identifier) @illegal (#not-marked? @illegal "private used"))
((private_property_identifier) @illegal (#not-inside? @illegal "secretive"))
((private_property_identifier) @illegal (#marked? @illegal "used") (#not-among? @illegal "private"))
