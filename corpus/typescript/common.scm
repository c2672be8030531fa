; The early errors of a TypeScript module, with or without JSX, and what the grammars let pass besides.

; Marks that the common rules read.
[(public_field_definition) (class_static_block)] @initializer
[(module) (internal_module) (ambient_declaration) (enum_body)] @enclosure
(type_identifier) @name
(as_expression . (_) @operand)
(satisfies_expression . (_) @operand)
(extends_clause value: (_) @head)
(class_declaration (class_heritage (extends_clause)) body: (_) @derived)
(abstract_class_declaration (class_heritage (extends_clause)) body: (_) @derived)
(class (class_heritage (extends_clause)) body: (_) @derived)
(non_null_expression (_) @head)
(instantiation_expression . (_) @head)
(required_parameter pattern: (_) @target)
(optional_parameter pattern: (_) @target)
(function_signature name: (_) @fresh @named)
(abstract_class_declaration name: (_) @fresh @named)
(interface_declaration name: (_) @fresh @named)
(type_alias_declaration name: (_) @fresh @named)
(enum_declaration name: (_) @fresh @named)
(import_alias . (identifier) @fresh @named)
(import_require_clause (identifier) @fresh @named)
(method_signature "set" parameters: (_) @setter)
(abstract_method_signature "set" parameters: (_) @setter)
(class_body [(public_field_definition name: (private_property_identifier) @private @once)
             (method_definition name: (private_property_identifier) @private @once)]) @secretive

; extends: javascript/common

; Where a statement may stand.
(program [(import_statement) (export_statement) (import_alias) (module) (ambient_declaration)] @top)
(program (expression_statement (internal_module) @top))
(export_statement declaration: (_) @top)
(ambient_declaration (_) @top)
(internal_module body: (_ [(export_statement declaration: (_)) (import_alias)] @top))
(internal_module body: (_ (expression_statement (internal_module) @top)))
(module body: (_ (export_statement declaration: (_)) @top))
((export_statement "default") @illegal (#inside? @illegal "statement_block"))
([(import_statement) (export_statement) (import_alias) (module) (internal_module)
  (ambient_declaration)] @illegal (#not-marked? @illegal "top"))

; Declarations that need a value, and loop heads.
(lexical_declaration "const" (variable_declarator !value) @illegal
 (#not-inside? @illegal "ambient_declaration"))

; Precedence.
([(as_expression) (satisfies_expression)] @illegal (#marked? @illegal "tight head"))
((instantiation_expression) @illegal (#marked? @illegal "head"))

; What can be assigned to, and what can be bound.
(non_null_expression [(identifier) (member_expression) (subscript_expression)] @_inner
 (#not-marked? @_inner "chain")) @place
([(expression) (parenthesized_expression)] @illegal (#marked? @illegal "target")
 (#not-marked? @illegal "identifier undefined place this"))
((this) @illegal (#marked? @illegal "simple"))
((non_null_expression) @illegal (#marked? @illegal "target") (#not-marked? @illegal "place"))
([(member_expression) (subscript_expression) (parenthesized_expression) (non_null_expression)] @illegal
 (#marked? @illegal "target") (#inside? @illegal "binding" "assigning"))
(formal_parameters (required_parameter pattern: (rest_pattern)) . ",") @illegal

; No name is declared twice.
(internal_module name: (identifier) @fresh)
(module name: (identifier) @fresh)

; Exports.
(export_statement "default" declaration: (_) @illegal
 (#not-marked? @illegal "function class_declaration abstract_class_declaration interface_declaration"))

; Methods and classes.
(method_signature "async") @illegal
(method_definition "get" parameters: (_ (_) @illegal))
(method_signature "get" parameters: (_ (_) @illegal))
(abstract_method_signature "get" parameters: (_ (_) @illegal))
(object (method_definition ["static" "readonly" "?" (accessibility_modifier) (override_modifier)] @illegal))
((method_definition ["async" "get" "set" "*" "static" (type_parameters) (override_modifier)]) @illegal
 (#marked? @illegal "constructor"))
(public_field_definition name: (_) @illegal (#match? @illegal "^.?(constructor|prototype|get|set|static|async).?$"))

; Only one class has private names.
(class_body "{" @once [(public_field_definition name: (private_property_identifier))
                       (method_definition name: (private_property_identifier))])

; Flow's syntax, which the grammar shares.
[(flow_maybe_type) (existential_type) "{|" "|}"] @illegal
(import_statement "typeof" @illegal)
(import_specifier "typeof" @illegal)
(export_specifier "typeof" @illegal)
(constraint ":" @illegal)
(parenthesized_expression type: (_) @illegal)
(ambient_declaration "module" @illegal)
(assignment_expression "using" left: (_) @illegal (#not-marked? @illegal "identifier"))
(expression_statement (assignment_expression "using" left: (_) @fresh) @resource)
((assignment_expression "using") @illegal (#not-marked? @illegal "resource"))
((assignment_expression "using") @illegal (#inside? @illegal "body switch_body" "statement_block"))

; Types.
([(type_identifier) (identifier)] @illegal (#marked? @illegal "named")
 (#any-of? @illegal "any" "number" "string" "boolean" "symbol" "object" "never" "unknown" "undefined"))
(as_expression "const" @assertion)
(lexical_declaration "const" @assertion)
(for_in_statement "const" @assertion)
(enum_declaration "const" @assertion)
(type_parameter "const" @assertion)
("const" @illegal (#not-marked? @illegal "assertion"))
(interface_declaration type_parameters: (_ (type_parameter "const" @illegal)))
(type_alias_declaration type_parameters: (_ (type_parameter "const" @illegal)))
(generic_type name: (_) @illegal (#any-of? @illegal "bigint" "undefined"))
(literal_type (unary_expression operator: "+")) @illegal
(readonly_type (_) @illegal (#not-marked? @illegal "array_type tuple_type"))
(union_type (_) @member)
(intersection_type (_) @member)
(array_type (_) @member @element)
(lookup_type . (_) @member @element)
(index_type_query (_) @member)
(optional_type (_) @member @element)
(conditional_type left: (_) @member)
(conditional_type right: (conditional_type) @illegal)
([(function_type) (constructor_type) (conditional_type)] @illegal (#marked? @illegal "member"))
(conditional_type right: (_) @pattern)
((infer_type) @illegal (#not-marked? @illegal "pattern") (#not-inside? @illegal "pattern"))
((infer_type "extends") @illegal (#marked? @illegal "member"))
([(union_type) (intersection_type) (infer_type) (readonly_type)] @illegal (#marked? @illegal "element"))
([(union_type . "|") (intersection_type . "&")] @illegal (#marked? @illegal "member"))
(type_query [(subscript_expression) (call_expression) (member_expression)] @illegal
 (#not-match? @illegal "^(import\\s*\\(\\s*\"[^\"]*\"\\s*\\)|[\\w$]+)(\\s*\\.\\s*[\\w$]+)*$"))
(type_query (instantiation_expression) @illegal (#not-match? @illegal "^[\\w$.]+\\s*<"))
(instantiation_expression (import) @illegal)
((type) @illegal (#marked? @illegal "member_expression call_expression")
 (#not-match? @illegal "^import\\s*\\(\\s*\"[^\"]*\"\\s*\\)(\\s*\\.\\s*[\\w$]+)*$"))
((type_arguments) @illegal (#match? @illegal ",\\s*>$"))
(tuple_type . "[" . "," @illegal)
(tuple_type [(optional_type) (optional_parameter)] (_) @illegal
 (#not-marked? @illegal "optional_type optional_parameter rest_type"))
(tuple_type (required_parameter name: (rest_pattern (_) @illegal)) (#not-marked? @illegal "identifier"))
(implements_clause (_) @illegal (#not-marked? @illegal "type_identifier nested_type_identifier generic_type"))
(extends_clause "," @illegal)
((instantiation_expression) @illegal (#marked? @illegal "operand"))
(binary_expression left: [(as_expression) (satisfies_expression)] operator: ["<" "<<" "<=" "&" "|"]) @illegal
(binary_expression left: (_) @illegal operator: [">" ">>" ">>>" ">="] (#match? @illegal ">$"))
(call_expression function: (import) type_arguments: (_) @illegal)

; Members of object types. A mapped type has one member, and no interface is mapped.
[(object_type) (interface_body)] @shape
([(object_type) (interface_body)] @illegal (#match? @illegal "^\\{\\s*[,;]"))
([(accessibility_modifier) (override_modifier) "static" "abstract"] @illegal
 (#inside? @illegal "shape" "class_body constructor_type"))
(object_type . (index_signature (mapped_type_clause)) @mapped .)
((index_signature (mapped_type_clause)) @illegal (#not-marked? @illegal "mapped"))
((index_signature ["+" "-" (omitting_type_annotation) (adding_type_annotation) (opting_type_annotation)])
 @illegal (#not-marked? @illegal "mapped"))
[(method_signature "readonly") (method_definition "readonly")] @illegal
[(method_definition ["get" "set"] (type_parameters)) (method_signature ["get" "set"] (type_parameters))
 (abstract_method_signature ["get" "set"] (type_parameters))] @illegal
[(method_definition "set" return_type: (_)) (method_signature "set" return_type: (_))
 (abstract_method_signature "set" return_type: (_))] @illegal
[(method_definition "get" (type_predicate_annotation)) (method_definition "get" (asserts_annotation))] @illegal
(method_signature "*" @illegal (#inside? @illegal "shape" "class_body"))
([(property_signature name: (computed_property_name) @illegal)
  (method_signature name: (computed_property_name) @illegal)] (#not-match? @illegal "^.\\s*[\\w$.\"' -]+.$"))
(enum_body name: [(number) (computed_property_name)] @illegal)
(enum_assignment name: [(number) (computed_property_name)] @illegal)

; Parameters. Only a constructor's declare properties, and only a function with a body has defaults.
(method_definition parameters: (_) @implemented)
(function_declaration parameters: (_) @implemented)
(function_expression parameters: (_) @implemented)
(generator_function parameters: (_) @implemented)
(generator_function_declaration parameters: (_) @implemented)
(arrow_function parameters: (_) @implemented)
(class_body (method_definition parameters: (_) @decorable))
(class_body (method_definition name: (_) @_name parameters: (_) @properties) (#eq? @_name "constructor"))
[(required_parameter [(accessibility_modifier) (override_modifier) "readonly"])
 (optional_parameter [(accessibility_modifier) (override_modifier) "readonly"])] @property
(formal_parameters (_) @illegal (#marked? @illegal "property")
 (#not-inside? @illegal "properties" "formal_parameters"))
(formal_parameters (_ pattern: (_) @_name) @illegal
 (#marked? @illegal "property") (#not-marked? @_name "identifier"))
(formal_parameters (_ decorator: (_) @illegal) (#not-inside? @illegal "decorable" "formal_parameters"))
(formal_parameters (_ value: (_) @illegal) (#not-inside? @illegal "implemented" "formal_parameters"))
(required_parameter pattern: [(rest_pattern) (this)] value: (_)) @illegal
(required_parameter decorator: (_) pattern: [(rest_pattern) (this)]) @illegal
(optional_parameter pattern: (_) @illegal (#not-marked? @illegal "identifier"))
(arrow_function parameters: (_ (_ pattern: (this) @illegal)))

; Class members.
(class_body "," @illegal)
(abstract_class_declaration body: (_) @abstract)
([(abstract_method_signature) (public_field_definition "abstract")] @illegal
 (#not-inside? @illegal "abstract" "class_body"))
((override_modifier) @illegal (#not-inside? @illegal "derived" "class_body"))
(public_field_definition ["abstract" "declare" "!"] value: (_)) @illegal
(public_field_definition "declare" (override_modifier)) @illegal
(public_field_definition decorator: (_) ["abstract" "declare"]) @illegal
(public_field_definition "declare" (accessibility_modifier) "accessor") @illegal
(public_field_definition "readonly" "abstract") @illegal
(public_field_definition [(accessibility_modifier) "abstract" "declare"] name: (private_property_identifier)) @illegal
(method_definition (accessibility_modifier) name: (private_property_identifier)) @illegal
((class_body (decorator)) @illegal (#match? @illegal "@[^;{}]*\\bconstructor\\s*\\([^@]"))

; Ambient declarations have no code.
([(function_declaration) (generator_function_declaration) (method_definition) (class_static_block)
  (decorator) (variable_declarator value: (_)) (public_field_definition value: (_))
  (function_signature "async") (ambient_declaration)] @illegal
 (#inside? @illegal "ambient_declaration"))
(ambient_declaration (import_alias) @illegal)
((variable_declarator "!") @illegal (#inside? @illegal "ambient_declaration"))
((statement) @illegal (#inside? @illegal "ambient_declaration") (#marked? @illegal "body"))
(ambient_declaration (module name: (string)) @external)
((module name: (string)) @illegal (#not-marked? @illegal "external"))
(module name: [(identifier) (nested_identifier)] !body) @illegal
(internal_module name: (string) @illegal)
(internal_module !body) @illegal
(export_statement (ambient_declaration "global") @illegal)
(import_statement "type" (import_clause (identifier) (_)) @illegal)
(import_statement "type" (import_clause (named_imports (import_specifier "type" @illegal))))
(import_statement "type" . source: (_)) @illegal
(import_statement (import_require_clause) (import_attribute)) @illegal
(export_statement "type" (export_clause (export_specifier "type" @illegal)))

; What is caught has no type but these.
((catch_clause type: (_) @illegal) (#not-match? @illegal "^:\\s*(any|unknown)$"))
