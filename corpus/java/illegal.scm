; What the grammar lets pass and the parser of Java 25 does not.

; String templates were withdrawn.
[(string_interpolation) (template_expression)] @illegal

; Patterns. Only a pattern has a guard, and only a local thing may be unnamed.
(switch_label (pattern) (guard) @guarded)
((guard) @illegal (#not-marked? @illegal "guarded"))
(guard (_) @illegal (#match? @illegal "->"))
(record_pattern_component (underscore_pattern) @unnamed)
(local_variable_declaration (variable_declarator name: (underscore_pattern) @unnamed !dimensions value: (_)))
(catch_formal_parameter name: (underscore_pattern) @unnamed !dimensions)
(enhanced_for_statement name: (underscore_pattern) @unnamed !dimensions)
(resource name: (underscore_pattern) @unnamed)
((underscore_pattern) @illegal (#not-marked? @illegal "unnamed"))

; A file holds imports and then types. A package or a module would have to come first or last.
(program (_) @illegal
 (#not-marked? @illegal "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration import_declaration package_declaration module_declaration"))
(program ";" @illegal)
(program (_) (package_declaration) @illegal)
(program (_) @before . (import_declaration) @illegal
 (#not-marked? @before "import_declaration package_declaration"))
(program (module_declaration) . (_) @illegal)
(program (_) @before . (module_declaration) @illegal (#not-marked? @before "import_declaration"))
([(import_declaration) (package_declaration) (module_declaration)] @illegal
 (#inside? @illegal "block constructor_body switch_block"))
((import_declaration) @illegal (#not-match? @illegal "\\."))
((requires_module_directive) @illegal
 (#match? @illegal "static.*static|transitive.*transitive"))

; Only some expressions are statements.
[(assignment_expression) (update_expression) (method_invocation)
 (object_creation_expression)] @effect
(switch_rule (expression_statement) @arm)
(block (switch_expression) @statement)
(constructor_body (switch_expression) @statement)
(switch_block_statement_group (switch_expression) @statement)
(labeled_statement (switch_expression) @statement)
(if_statement (switch_expression) @statement)
(while_statement body: (switch_expression) @statement)
(do_statement body: (switch_expression) @statement)
(for_statement body: (switch_expression) @statement)
(enhanced_for_statement body: (switch_expression) @statement)
(expression_statement (_) @illegal (#not-marked? @illegal "effect")
 (#not-inside? @illegal "arm" "expression_statement"))
(switch_rule (expression_statement (_) @illegal) (#not-marked? @illegal "effect")
 (#inside? @illegal "statement" "switch_expression"))
((expression_statement) @illegal (#match? @illegal "^switch\\b") (#not-marked? @illegal "arm"))
(for_statement init: (_) @illegal (#not-marked? @illegal "effect local_variable_declaration"))
(for_statement update: (_) @illegal (#not-marked? @illegal "effect"))

; A declaration cannot be the body of a statement.
[(local_variable_declaration) (class_declaration) (record_declaration) (interface_declaration)
 (enum_declaration) (annotation_type_declaration)] @declaration
(if_statement (_) @illegal (#marked? @illegal "declaration"))
(labeled_statement (_) @illegal (#marked? @illegal "declaration"))
(while_statement body: (_) @illegal (#marked? @illegal "declaration"))
(do_statement body: (_) @illegal (#marked? @illegal "declaration"))
(for_statement body: (_) @illegal (#marked? @illegal "declaration"))
(enhanced_for_statement body: (_) @illegal (#marked? @illegal "declaration"))
((annotation_type_declaration) @illegal (#inside? @illegal "block constructor_body switch_block" "class_body"))

; Modifiers.
(modifiers _ @first _ @illegal (#eq? @first @illegal))
[(formal_parameter (modifiers) @local) (spread_parameter (modifiers) @local)
 (catch_formal_parameter (modifiers) @local) (resource (modifiers) @local)
 (local_variable_declaration (modifiers) @local) (enhanced_for_statement (modifiers) @local)]
((modifiers) @local (#inside? @local "block constructor_body switch_block" "class_body interface_body enum_body"))
((modifiers) @illegal (#marked? @illegal "local")
 (#match? @illegal "\\b(public|protected|private|abstract|static|strictfp|default|synchronized|native|transient|volatile|sealed)\\b"))
(enum_constant (modifiers) @illegal (#match? @illegal "(^|\\s)[a-z]"))
(class_declaration (modifiers) @class)
(interface_declaration (modifiers) @class)
((modifiers) @illegal (#match? @illegal "sealed") (#not-marked? @illegal "class"))
((modifiers) @illegal (#match? @illegal "sealed\\s+\\S"))
((modifiers) @illegal (#match? @illegal "default") (#not-inside? @illegal "interface_body" "class_body"))
(record_declaration parameters: (_ (formal_parameter (modifiers) @illegal)) (#match? @illegal "final"))
(record_declaration parameters: (_ (formal_parameter dimensions: (_) @illegal)))
(record_declaration parameters: (_ (spread_parameter (modifiers) @illegal)))
(class_declaration (modifiers) @first (#match? @first "(^|\\s)sealed")) @sealed
(interface_declaration (modifiers) @first (#match? @first "(^|\\s)sealed")) @sealed
((permits) @illegal (#not-inside? @illegal "sealed" "class_declaration interface_declaration"))
(permits (type_list (_) @illegal) (#not-match? @illegal "^[A-Z][\\w.]*$"))

; Members. A constructor has the name of its class.
(class_declaration name: (_) @owner
 body: (_ (constructor_declaration name: (_) @constructor)) (#eq? @owner @constructor))
(record_declaration name: (_) @owner
 body: (_ [(constructor_declaration name: (_) @constructor)
           (compact_constructor_declaration name: (_) @constructor)]) (#eq? @owner @constructor))
(enum_declaration name: (_) @owner
 body: (_ (_ (constructor_declaration name: (_) @constructor))) (#eq? @owner @constructor))
(constructor_declaration name: (_) @illegal (#not-marked? @illegal "constructor"))
(compact_constructor_declaration name: (_) @illegal (#not-marked? @illegal "constructor"))
(record_declaration body: (_ (block) @illegal))
(record_declaration body: (_ (field_declaration) @illegal) (#not-match? @illegal "^[a-z ]*static"))
(constant_declaration (variable_declarator !value) @illegal)
(spread_parameter (variable_declarator) @illegal (#not-match? @illegal "^\\w+$"))
(spread_parameter [(annotation) (marker_annotation)] @illegal)
(formal_parameters (spread_parameter) . (_) @illegal)
((formal_parameters) @illegal (#match? @illegal ",\\s*\\)$"))
(lambda_expression parameters: (formal_parameters (receiver_parameter) @illegal))
(record_declaration parameters: (_ (receiver_parameter) @illegal))
(method_declaration type: (void_type) dimensions: (_) @illegal)
(throws (_) @illegal (#not-marked? @illegal "type_identifier scoped_type_identifier"))
(throws (_) @illegal (#match? @illegal "[<@]"))
(resource dimensions: (_) @illegal)

; Types.
(method_declaration type: (void_type) @result)
(class_literal (void_type) @result)
((void_type) @illegal (#not-marked? @illegal "result"))
[(integral_type) (floating_point_type) (boolean_type)] @primitive
(object_creation_expression type: (_) @illegal (#marked? @illegal "primitive"))
(object_creation_expression type: (generic_type (type_arguments) @diamond) !type_arguments)
((type_arguments) @illegal (#match? @illegal "^<\\s*>$") (#not-marked? @illegal "diamond"))
(object_creation_expression type_arguments: (_ (wildcard) @illegal))
(method_invocation type_arguments: (_ (wildcard) @illegal))
(method_reference (type_arguments (wildcard) @illegal))
(explicit_constructor_invocation type_arguments: (_ (wildcard) @illegal))
(object_creation_expression "." type: (_) @illegal (#match? @illegal "\\."))
(object_creation_expression [(annotation) (marker_annotation)] type_arguments: (_) @illegal)
(class_literal (_) @illegal (#match? @illegal "[<@]"))
(method_reference . (_) @illegal (#marked? @illegal "primitive annotated_type"))
(method_reference . (_) @illegal (#match? @illegal "@"))
(array_creation_expression type: (generic_type) @illegal)
(cast_expression type: (_) @illegal "&" (#marked? @illegal "primitive"))
(cast_expression type: (_) @type value: (_) @illegal
 (#not-marked? @type "primitive") (#match? @illegal "^[-+]"))
(instanceof_expression "final" !name) @illegal
(local_variable_declaration type: (_) @inferred declarator: (_) . ";" (#eq? @inferred "var"))
(local_variable_declaration type: (_) @type (#eq? @type "var")
 ["," @illegal (variable_declarator [(dimensions) (array_initializer)] @illegal)])
(enhanced_for_statement type: (_) @inferred !dimensions)
(resource type: (_) @inferred)
((type_identifier) @text (#eq? @text "var") (#not-marked? @text "inferred") (#spell! @text "Value"))

; Expressions.
(field_access field: (this) @illegal)
(field_access (super) @illegal (super))
(field_access object: (_) @illegal (super) (#not-marked? @illegal "identifier super"))
(method_invocation object: (_) @illegal (super) (#not-marked? @illegal "identifier"))
(array_access array: (array_creation_expression) @illegal)
(binary_expression (lambda_expression) @illegal)
(unary_expression (lambda_expression) @illegal)
(update_expression (_) @illegal (#not-marked? @illegal "identifier field_access array_access"))
(switch_label (_) @illegal
 (#marked? @illegal "lambda_expression assignment_expression"))
(switch_label (null_literal) . (identifier) @fallback . (#eq? @fallback "default"))
(switch_label (_) @illegal (#not-marked? @illegal "pattern guard") (#match? @illegal "[()<]"))
(annotation_argument_list (assignment_expression) @illegal)
(element_value_pair value: (assignment_expression) @illegal)
(element_value_array_initializer (assignment_expression) @illegal)
([(array_initializer) (element_value_array_initializer) (enum_body)] @illegal
 (#match? @illegal "^\\{\\s*,"))
((yield_statement) @illegal (#match? @illegal "^yield\\s*\\(\\s*(\\)|[^()]*,)"))

; The grammar takes some keywords for names.
([(identifier) (type_identifier)] @illegal
 (#match? @illegal "^(default|class|enum|interface|case|else|catch|finally|extends|implements|throws|new|this|super|null|true|false|int|long|short|byte|char|float|double|boolean|void|final|static|public|private|protected|abstract|synchronized|import|package|instanceof|return|throw|try|if|do|while|for|switch|break|continue|assert|native|strictfp|transient|volatile)$")
 (#not-marked? @illegal "fallback"))
; These may name anything but a type.
[(class_declaration name: (_) @type_name) (interface_declaration name: (_) @type_name)
 (enum_declaration name: (_) @type_name) (record_declaration name: (_) @type_name)
 (annotation_type_declaration name: (_) @type_name) (type_identifier) @type_name]
([(identifier) (type_identifier)] @illegal (#marked? @illegal "type_name")
 (#any-of? @illegal "yield" "record" "sealed" "permits"))
(method_invocation !object name: (_) @illegal (#eq? @illegal "yield"))
((character_literal) @illegal (#match? @illegal "\n"))
(annotation_type_element_declaration value: (assignment_expression) @illegal)
