; What the grammar lets pass and the parser of gdc 12 does not.

; Newer or older than that compiler.
[(bitfield_declarator) (interpolated_raw_string) (interpolated_quoted_string)
 (interpolated_token_string) (hex_string) (end_file)] @illegal
(named_argument ":" @illegal)
((alias_declaration) @illegal (#match? @illegal "alias\\s+this\\s*="))

; The grammar takes keywords for names.
((identifier) @illegal (#match? @illegal "^(__[A-Z_]+__|__traits|__vector|__gshared|__parameters|abstract|alias|align|asm|assert|auto|bool|break|u?byte|case|cast|catch|[ci]?(float|double|real)|u?cent|[dw]?char|class|const|continue|debug|default|delegate|delete|deprecated|do|else|enum|export|extern|false|final|finally|for|foreach(_reverse)?|function|goto|if|immutable|import|in|inout|u?int|interface|invariant|is|lazy|u?long|mixin|module|new|nothrow|null|out|override|package|pragma|private|protected|public|pure|ref|return|scope|shared|u?short|static|struct|super|switch|synchronized|template|this|throw|true|try|typeid|typeof|union|unittest|version|void|while|with)$"))

; A module's header comes first.
(module_declaration [(at_attribute) (deprecated_attribute)] @illegal)
((shebang) @illegal (#not-eq? @illegal "#!/usr/bin/env rdmd\n"))

; Attributes: not twice, not in conflict, and only where they mean something.
[(variable_declaration) (auto_declaration) (function_declaration) (manifest_constant)
 (attribute_declaration) (constructor) (destructor) (postblit) (class_declaration)
 (struct_declaration) (union_declaration) (interface_declaration) (enum_declaration)
 (anonymous_enum_declaration) (alias_declaration) (alias_this) (alias_reassign) (import_declaration)
 (template_declaration) (mixin_template_declaration) (template_mixin) (mixin_declaration)
 (pragma_declaration) (conditional_declaration) (invariant_declaration) (unittest_declaration)] @declaration
; Of the storage classes only a few go together, so one may follow a visibility, and no more.
((_) @illegal (#marked? @illegal "declaration")
 (#match? @illegal "^((public|private|package|protected|export|deprecated|@\\s*\\w*)\\s*(\\([^()]*\\))?\\s*)*(static|extern|abstract|final|override|synchronized|auto|scope|__gshared|ref|const|immutable|inout|shared|nothrow|pure|align)\\b\\s*(\\([^()]*\\))?\\s*(static|extern|abstract|final|override|synchronized|auto|scope|__gshared|ref|const|immutable|inout|shared|nothrow|pure|align|public|private|package|protected|export|deprecated)\\b")
 (#not-match? @illegal "^(shared static|__gshared align|static const|static immutable)\\b"))
((_) @illegal (#marked? @illegal "declaration")
 (#match? @illegal "^(public|private|package|protected|export|deprecated)\\s*(\\([^()]*\\))?\\s*(public|private|package|protected|export|deprecated)\\b")
 (#not-match? @illegal "^deprecated\\S* ?\\S* export"))
((_) @illegal (#marked? @illegal "declaration")
 (#inside? @illegal "block_statement" "aggregate_body template_declaration")
 (#match? @illegal "^(private|package|protected|public|export|override|synchronized|pragma)\\b"))
((storage_class) @first (storage_class) @illegal (#eq? @first @illegal))
(return_statement (return) @statement)
(typeof_expression (return) @statement)
((return) @illegal (#not-marked? @illegal "statement")
 (#not-inside? @illegal "parameter_attribute member_function_attribute variadic_arguments_attribute type_specialization keyword"))
(alias_initializer (storage_class) @illegal)
(alias_declaration (storage_class) @illegal)
(manifest_constant (storage_class) @illegal)
(alias_reassign) @illegal
((auto_declaration) @illegal (#match? @illegal "^(extern|align|deprecated|pragma)\\b"))
(enum_member (at_attribute) @illegal (#match? @illegal "property|safe|nogc|trusted|system"))
((member_function_attribute (at_attribute) @illegal)
 (#not-match? @illegal "^@\\s*(property|safe|nogc|trusted|system|disable)$"))
(type (at_attribute) @illegal (#not-match? @illegal "^@\\s*(property|safe|nogc|trusted|system)$"))
(function_literal (at_attribute) @illegal (#not-match? @illegal "^@\\s*(safe|nogc|trusted|system)$"))
([(constructor) (destructor)] @illegal (#match? @illegal "^[^{]*static[^{]*(const|immutable|inout|shared)"))
((mixin_template_declaration) @illegal (#not-match? @illegal "^[^{]*mixin\\s+template"))
(parameters (parameter (ellipses)) . (_) @illegal)
(parameters (parameter "=") (parameter) @illegal (#not-match? @illegal "="))
(template_parameter (alias) (type) @illegal . (identifier))
([(struct_declaration) (union_declaration)] @illegal (#match? @illegal "\\)\\s*;$"))
(version_specification (int_literal) @illegal (#not-match? @illegal "^\\d+$"))
(template_mixin (template_arguments) @illegal)
(parameter_attribute (at_attribute) @illegal (#match? @illegal "safe|nogc|property|disable|trusted"))
((static_foreach_declaration) @illegal (#match? @illegal "\\)\\s*;$"))
((do_statement) @illegal (#not-inside? @illegal "block_statement" "scope_statement"))
(is_expression ":" (type_specialization) @illegal
 (#match? @illegal "^(struct|union|class|interface|enum|function|delegate|super|const|immutable|inout|shared|return|module|package|__\\w+)$"))
(debug_specification (int_literal) @illegal (#not-match? @illegal "^\\d+$"))
(with_statement (scope_statement) @illegal (#eq? @illegal ";"))
(parameter (parameter_attribute) @first (parameter_attribute) @illegal (#not-eq? @first "return"))
(parameter (parameter_attribute) @illegal (#any-of? @illegal "final" "auto"))
(parameter (parameter_attribute) (ellipses) @illegal)
(parameter (parameter_attribute) (type . (type_ctor) @illegal))
(function_literal (parameter_attribute) @illegal)
(type (type_ctor) . (type_ctor) @illegal)
(foreach_type [(alias) (enum) (scope)] @illegal)
(foreach_type (type_ctor) (type_ctor) @illegal)
(if_condition (type_ctor) (type_ctor) @illegal)
((variadic_arguments_attribute) @first . (variadic_arguments_attribute) @illegal)
((member_function_attribute) @first (member_function_attribute) @illegal (#eq? @first @illegal))
((member_function_attribute) @first (member_function_attribute) @illegal
 (#match? @first "^(const|immutable|inout|shared)") (#match? @illegal "^(const|immutable|inout|shared)"))
((linkage_attribute) @illegal (#match? @illegal ",\\s*\\)|,[^)]*[^\\w\\s.)]|,\\s*\\d"))

; Members stand in aggregates, and statements have only some of the declarations.
([(constructor) (destructor) (postblit) (invariant_declaration) (unittest_declaration) (alias_this)
  (attribute_declaration) (version_specification) (debug_specification) (pragma_declaration)
  (mixin_template_declaration)] @illegal
 (#inside? @illegal "block_statement scope_statement" "aggregate_body template_declaration"))
((static_foreach_declaration) @illegal (#inside? @illegal "for_statement" "block_statement"))
(function_body [(in_statement) (out_statement)] @illegal .)
(function_body [(in_statement) (out_statement)] . [(block_statement) ";"] @illegal)
(function_literal [(in_statement) (out_statement) (in_contract_expression) (out_contract_expression) (do)] @illegal)
(try_statement [(catch_statement) (finally_statement)]) @handled
((try_statement) @illegal (#not-marked? @illegal "handled"))
(for_statement init: (_) @illegal
 (#not-marked? @illegal "variable_declaration auto_declaration expression_statement"))
((for_statement) @illegal (#not-match? @illegal "(?s)^for\\s*\\([^{}]*;[^{}]*;"))
((asm_inline) @illegal (#not-match? @illegal ";$"))
(scope_statement (_) @illegal (#marked? @illegal "declaration"))
(anonymous_enum_declaration (type) (anonymous_enum_member) @illegal)
(version_condition (int_literal) @illegal)

; Expressions.
((dollar) @illegal (#not-inside? @illegal "index" "function_literal aggregate_body"))
(assignment_expression . (ternary_expression) @illegal)
(ternary_expression (assignment_expression) @illegal)
(assignment_expression . (_) @illegal (#marked? @illegal "binary_expression assignment_expression"))
[(equal_expression) (rel_expression) (identity_expression)] @comparison
(binary_expression (_) @inner (#marked? @inner "comparison")) @compares
(equal_expression (binary_expression) @illegal (#marked? @illegal "compares"))
(rel_expression (binary_expression) @illegal (#marked? @illegal "compares"))
(identity_expression (binary_expression) @illegal (#marked? @illegal "compares"))
(and_expression (binary_expression) @illegal (#marked? @illegal "compares"))
(or_expression (binary_expression) @illegal (#marked? @illegal "compares"))
(xor_expression (binary_expression) @illegal (#marked? @illegal "compares"))
((aggregate_initializer) @illegal
 (#inside? @illegal "expression binary_expression unary_expression ternary_expression assignment_expression index_expression call_expression property_expression expression_list template_argument template_parameter parameter cast_expression postfix_expression throw_expression delete_expression enum_member" "block_statement"))
(index_expression . (new_expression) @illegal)
(property_expression . (new_expression) @illegal)
(call_expression . (new_expression) @illegal)
(postfix_expression (new_expression) @illegal)
(call_expression (type) @illegal (#not-match? @illegal "^\\w+$"))
((assert_arguments) @illegal (#match? @illegal "(?s),.*,"))
(template_arguments [(void) (this)] @illegal)
((template_instance) @illegal (#match? @illegal "!\\s*i[ns]\\b"))
((char_literal) @illegal (#match? @illegal "\n"))
(is_expression (template_parameter) @illegal)
(expression_statement . (_) @illegal (#match? @illegal "^(&|\\{|function|delegate|import|mixin|const|immutable|shared|inout|ref|auto)"))
((call_expression) @illegal (#match? @illegal "^\\(\\s*\\w+\\s*\\)\\s*\\("))
(function_literal (auto) @illegal)

; The grammar does not ask for the ";" after a loop, nor look at the attributes of a block.
((source_file) @illegal (#match? @illegal "\\b(private|public|package|protected|export)\\s+(private|public|package|protected|export)\\b"))
((block_statement) @illegal (#match? @illegal "\\b(extern|final|static|override|abstract)\\s*\\{"))
((block_statement (do_statement)) @illegal
 (#not-match? @illegal "while\\s*\\(([^()]|\\([^()]*\\))*\\)\\s*;"))
