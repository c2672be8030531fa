; The early errors of a JavaScript module, and what the grammar lets pass besides.

; Marks that the common rules read.
[(field_definition) (class_static_block)] @initializer
(class_heritage (_) @head)
(class_declaration (class_heritage) body: (_) @derived)
(class (class_heritage) body: (_) @derived)
(formal_parameters (_) @target)
(class_body [(field_definition property: (private_property_identifier) @private @once)
             (method_definition name: (private_property_identifier) @private @once)]) @secretive

; extends: javascript/common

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
(method_definition ["get" "static get"] parameters: (_ (_) @illegal))
(object (method_definition ["static" "static get" (decorator)] @illegal))
((method_definition ["async" "get" "set" "*" "static" (decorator)]) @illegal
 (#marked? @illegal "constructor"))
(field_definition property: (_) @illegal (#match? @illegal "^.?(constructor|prototype|get|set|static|async).?$"))

; Only one class has private names.
(class_body "{" @once [(field_definition property: (private_property_identifier))
                       (method_definition name: (private_property_identifier))])

; JSX.
; extends: tsx/common
