; The early errors of a JavaScript module, and what the grammar lets pass besides.

; Marks that the common rules read.
[(field_definition) (class_static_block)] @initializer
(class_heritage (_) @head)
(formal_parameters (_) @target)
(class_body [(field_definition property: (private_property_identifier) @private @once)
             (method_definition name: (private_property_identifier) @private @once)]) @secretive

; extends: javascript/common

; Not in a module.
([(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)
  (statement_identifier)] @illegal
 (#any-of? @illegal
  "await" "break" "case" "catch" "class" "const" "continue" "debugger" "default" "delete"
  "do" "else" "enum" "export" "extends" "false" "finally" "for" "function" "if" "implements"
  "import" "in" "instanceof" "interface" "let" "new" "null" "package" "private" "protected"
  "public" "return" "static" "super" "switch" "this" "throw" "true" "try" "typeof" "var"
  "void" "while" "with" "yield"))

; Scopes.
("await" @illegal
 (#not-inside? @illegal "async program" "function arrow_function initializer header"))
((yield_expression) @illegal
 (#not-inside? @illegal "generator" "function arrow_function initializer header"))
((return_statement) @illegal (#not-inside? @illegal "function arrow_function" "initializer"))

; Jumps.
((break_statement !label) @illegal
 (#not-inside? @illegal "loop switch_body" "function arrow_function initializer"))
((continue_statement) @illegal (#not-inside? @illegal "loop" "function arrow_function initializer"))
((statement_identifier) @illegal (#not-marked? @illegal "label") (#eq? @illegal "outer")
 (#not-inside? @illegal "outer" "function arrow_function initializer"))
((statement_identifier) @illegal (#not-marked? @illegal "label") (#eq? @illegal "block")
 (#not-inside? @illegal "block" "function arrow_function initializer"))

; Where a statement may stand.
(program [(import_statement) (export_statement)] @top)
([(import_statement) (export_statement)] @illegal (#not-marked? @illegal "top"))

; Declarations that need a value, and loop heads.
(lexical_declaration "const" (variable_declarator !value) @illegal)
(using_declaration (variable_declarator !value) @illegal)
(using_declaration (variable_declarator name: [(object_pattern) (array_pattern)] @illegal))
(switch_case (using_declaration) @illegal)
(switch_default (using_declaration) @illegal)
(export_statement (using_declaration) @illegal)
(for_in_statement "using" left: [(object_pattern) (array_pattern)] @illegal)
(for_in_statement "using" operator: "in") @illegal

; Precedence.
((binary_expression) @illegal (#marked? @illegal "tight head"))
([(unary_expression) (await_expression) (update_expression)] @illegal (#marked? @illegal "head"))
(binary_expression left: [(unary_expression) (await_expression)] operator: "**") @illegal

; What can be assigned to, and what can be bound.
([(expression) (parenthesized_expression)] @illegal (#marked? @illegal "target")
 (#not-marked? @illegal "identifier undefined place"))
([(member_expression) (subscript_expression) (parenthesized_expression)] @illegal
 (#marked? @illegal "target") (#inside? @illegal "binding" "assigning"))
(formal_parameters (rest_pattern) . ",") @illegal

; Exports.
(export_statement "default" declaration: (_) @illegal
 (#not-marked? @illegal "function class_declaration"))
(export_specifier "default" @fresh .)
(namespace_export "default" @fresh)

; Methods and classes.
(method_definition "async" ["get" "set"]) @illegal
(method_definition ["get" "static get"] parameters: (_ (_) @illegal))
(object (method_definition ["static" "static get" (decorator)] @illegal))
((method_definition ["async" "get" "set" "*" "static" (decorator)]) @illegal
 (#marked? @illegal "constructor"))
(field_definition property: (_) @illegal (#match? @illegal "^.?(constructor|prototype|get|set|static|async).?$"))

; `super` is called in the constructor of a derived class, and has properties in any method.
(class_declaration (class_heritage) body: (_) @derived)
(class (class_heritage) body: (_) @derived)
(call_expression function: (super) @inherited !optional_chain arguments: (arguments)
 (#inside? @inherited "constructor" "function initializer header") (#inside? @inherited "derived" "class_body"))
(member_expression object: (super) @inherited !optional_chain property: (property_identifier)
 (#inside? @inherited "method_definition initializer" "function header"))
(subscript_expression object: (super) @inherited !optional_chain
 (#inside? @inherited "method_definition initializer" "function header"))
((super) @illegal (#not-marked? @illegal "inherited"))

; Only one class has private names.
(class_body "{" @once [(field_definition property: (private_property_identifier))
                       (method_definition name: (private_property_identifier))])

; JSX.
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
