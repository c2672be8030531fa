; What the grammar lets pass and C++23 with the GNU and Microsoft extensions does not, or what no
; program would hold.

; Directives. A macro gets a name that is not used, as its text would fit nowhere.
(preproc_def name: (identifier) @macro (#spell! @macro "BUFFER_SIZE" "ENABLED" "API_VERSION"))
(preproc_function_def name: (identifier) @macro (#spell! @macro "CLAMP" "CHECK_RESULT" "FIELD"))
((preproc_function_def) @illegal
 (#match? @illegal "#x") (#not-match? @illegal "^[^(]*\\(([^)]*, *)?x[,)].*#x"))
((preproc_arg) @illegal (#match? @illegal "^\\s*##|##\\s*$"))
((preproc_params) @illegal (#match? @illegal "\\.\\.\\.\\s*,"))
(preproc_params (identifier) @first (identifier) @illegal (#eq? @first @illegal))
((preproc_call) @illegal (#not-match? @illegal "^#\\s*(pragma pack|undef [A-Z]+\\s*$)"))
((preproc_call) @illegal (#inside? @illegal "enumerator_list"))
((preproc_directive) @illegal (#match? @illegal "^#\\s*(el|endif)"))
(preproc_include path: [(identifier) (call_expression)] @illegal)
(preproc_include path: (_) @illegal (#any-of? @illegal "\"\"" "<>"))
(preproc_include path: (string_literal) @path
 (#spell! @path "\"config.h\"" "\"util/list.h\"" "\"api.h\"" "\"Zone.h\""))
((system_lib_string) @path (#spell! @path "<stddef.h>" "<stdio.h>" "<sys/types.h>" "<errno.h>"))
([(preproc_if) (preproc_elif)] @illegal
 (#match? @illegal "^#\\s*\\w+\\b(\\\\\n|[^\n])*([/%.]|\\+\\+|--|\\de|\\b([^d\\W]\\w*|d[^e]\\w*|de[^f]\\w*)\\s*\\()"))
([(preproc_if) (preproc_ifdef) (preproc_elif) (preproc_elifdef) (preproc_else) (preproc_include)
  (preproc_def) (preproc_function_def) (preproc_call)] @illegal
 (#inside? @illegal "argument_list offsetof_expression"))

; Attributes and assembly.
(attribute_specifier (argument_list (identifier) @attribute)
 (#spell! @attribute "unused" "packed" "noreturn" "cold" "deprecated" "always_inline"))
(attribute_specifier (argument_list (call_expression) @attribute)
 (#match? @attribute "^(format\\(printf, 1, 2|(nonnull|aligned)\\(\\d+)\\)$"))
(attribute_specifier (argument_list (_) @illegal) (#not-marked? @illegal "attribute"))
((attribute) @illegal
 (#not-match? @illegal "^([\\w: ]+|(deprecated|nodiscard) ?\\(\"[\\w ]*\"\\)|\\w+ ?::[^{}]*)$"))
(attribute prefix: (identifier) @attribute (#spell! @attribute "vendor" "lint"))
(attribute !prefix name: (identifier) @attribute . (#spell! @attribute
 "maybe_unused" "deprecated" "nodiscard" "fallthrough" "noreturn" "likely"))
(ms_declspec_modifier (identifier) @attribute (#spell! @attribute "noinline" "thread" "dllexport"))
(ms_based_modifier) @illegal
((ms_unaligned_ptr_modifier) @illegal (#eq? @illegal "_unaligned"))
(expression_statement (gnu_asm_expression) @asm)
(declaration (gnu_asm_expression) @asm (#match? @asm "^\\w+\\s*\\(\"\\w+\"\\)$"))
(function_declarator (gnu_asm_expression) @asm (#match? @asm "^\\w+\\s*\\(\"\\w+\"\\)$")
 (#not-inside? @asm "function_definition parameter_list field_declaration"))
((gnu_asm_expression) @illegal (#not-marked? @illegal "asm"))
((gnu_asm_expression) @illegal (#match? @illegal "^\\w+\\s+\\w+\\s+\\w|^__asm\\b|[LuU8R]\""))
((gnu_asm_expression (gnu_asm_goto_list)) @illegal (#not-match? @illegal "^\\w+\\s+goto"))
((gnu_asm_expression !goto_labels) @illegal (#match? @illegal "^\\w+\\s+goto"))
((gnu_asm_goto_list) @illegal (#eq? @illegal ":"))
(gnu_asm_expression assembly_code: (_) @illegal (#not-match? @illegal "^\"(nop|mov|\")"))
(gnu_asm_output_operand constraint: (_) @text (#spell! @text "\"=r\"" "\"+r\""))
(gnu_asm_input_operand constraint: (_) @text (#spell! @text "\"r\"" "\"g\""))
(gnu_asm_clobber_list (string_literal) @text (#spell! @text "\"cc\"" "\"memory\""))
(gnu_asm_clobber_list (concatenated_string) @illegal)
((attribute_specifier) @illegal (#inside? @illegal "parenthesized_declarator"))
(type_definition (attribute_specifier) . (attribute_specifier) @illegal)

; Literals.
((char_literal) @illegal (#not-match? @illegal "^(L|u8|u|U)?'([ -~]|\\\\[^u]\\w*)'$"))
((concatenated_string) @illegal (#match? @illegal "(?s)\\b(L|u8|u|U)R?\".*\\b(L|u8|u)R?\"|U\".*\\bU\".*\\bU\"|\\b(L|u8|u)R?\".*\\bU\""))
(concatenated_string (identifier) @macro (#spell! @macro "__FILE__" "__DATE__"))

; Operands of the sort that their operator needs.
[(identifier) (field_expression) (subscript_expression) (pointer_expression)] @place
((pointer_expression) @address (#match? @address "^&"))
(parenthesized_expression (_) @inner (#marked? @inner "place")) @place
(assignment_expression left: (_) @illegal (#not-marked? @illegal "place"))
(assignment_expression left: (_) @illegal (#marked? @illegal "address"))
(update_expression argument: (_) @illegal (#not-marked? @illegal "place"))
(pointer_expression operator: "&" argument: (_) @illegal
 (#not-marked? @illegal "place compound_literal_expression qualified_identifier"))
[(number_literal) (char_literal) (true) (false) (null) (sizeof_expression) (alignof_expression)
 (offsetof_expression)] @scalar
(pointer_expression argument: (_) @illegal (#marked? @illegal "scalar"))
(field_expression argument: (_) @illegal
 (#marked? @illegal "scalar string_literal concatenated_string"))
(subscript_expression argument: (_) @illegal (#marked? @illegal "scalar"))
(call_expression function: (_) @illegal
 (#marked? @illegal "scalar string_literal concatenated_string update_expression"))
(argument_list (compound_statement) @illegal)
(parenthesized_expression (compound_statement) @illegal
 (#not-inside? @illegal "compound_statement"))
((generic_expression) @illegal (#match? @illegal "(?s)\\bdefault\\b.*\\bdefault\\b"))
(generic_expression (type_descriptor) @default (#eq? @default "default"))
((type_identifier) @illegal (#eq? @illegal "default") (#not-inside? @illegal "default"))
([(assignment_expression) (comma_expression) (update_expression)] @illegal
 (#inside? @illegal "enumerator bitfield_clause subscript_designator subscript_range_designator \
                     alignas_qualifier static_assert_declaration template_argument_list"))
(case_statement value: (assignment_expression) @illegal)

; Statements stand in functions, and jumps where they have somewhere to go.
([(attributed_statement) (labeled_statement) (expression_statement) (if_statement)
  (switch_statement) (do_statement) (while_statement) (for_statement) (return_statement)
  (goto_statement) (seh_try_statement)] @illegal
 (#not-inside? @illegal "compound_statement requires_expression"))
((compound_statement) @illegal (#not-inside? @illegal "function_definition lambda_expression"))
((case_statement) @illegal (#not-inside? @illegal "switch_statement" "lambda_expression"))
((break_statement) @illegal
 (#not-inside? @illegal "switch_statement for_statement while_statement do_statement for_range_loop"))
((continue_statement) @illegal
 (#not-inside? @illegal "for_statement while_statement do_statement for_range_loop"))
((seh_leave_statement) @illegal (#not-inside? @illegal "seh_try_statement"))
((function_definition) @illegal (#inside? @illegal "compound_statement" "field_declaration_list"))
((linkage_specification) @illegal (#inside? @illegal "compound_statement"))
(linkage_specification value: (_) @text (#spell! @text "\"C\"" "\"C++\""))
(labeled_statement label: (_) @fresh)

; Specifiers: each in its place, and once.
(declaration (type_qualifier) @specifier (#match? @specifier "^const(expr|init)"))
(function_definition (type_qualifier) @specifier (#match? @specifier "^conste"))
(field_declaration (type_qualifier) @specifier (#match? @specifier "^(mutable|constexpr)"))
(lambda_expression declarator: (_ (type_qualifier) @specifier) (#eq? @specifier "mutable"))
(lambda_expression declarator: (_ [(type_qualifier) (ref_qualifier) (virtual_specifier)
                                   (attribute_declaration)] @illegal) (#not-eq? @illegal "mutable"))
(struct_specifier (alignas_qualifier) @specifier)
((storage_class_specifier) @illegal
 (#inside? @illegal "parameter_declaration optional_parameter_declaration for_statement \
                     variadic_parameter_declaration" "compound_statement")
 (#not-eq? @illegal "register"))
(declaration (storage_class_specifier) @first (storage_class_specifier) @illegal
 (#not-eq? @illegal "inline"))
(function_definition (storage_class_specifier) @illegal
 (#not-match? @illegal "static|extern|inline"))
(function_definition (storage_class_specifier) (storage_class_specifier) @illegal
 (#not-eq? @illegal "inline"))
((type_qualifier) @illegal (#any-of? @illegal "noreturn" "__extension__"))
((type_qualifier) @special (#not-match? @special "^(const|volatile)$"))
(declaration (type_qualifier) @leading . type: (_))
(function_definition (type_qualifier) @leading . type: (_) (#not-match? @leading "lign|Atomic"))
(pointer_declarator (type_qualifier) @restrict (#match? @restrict "restrict|Nonnull"))
((type_qualifier) @illegal (#match? @illegal "restrict|Nonnull") (#not-marked? @illegal "restrict")
 (#not-inside? @illegal "array_declarator" "type_descriptor"))
((type_qualifier) @illegal (#marked? @illegal "special") (#not-marked? @illegal "leading specifier")
 (#not-match? @illegal "restrict|Nonnull"))
((sized_type_specifier) @illegal (#not-match? @illegal
 "^(((un)?signed\\s*)?(char|(short|long|long\\s+long)?\\s*(int)?)|long\\s+double)$"))
([(field_declaration_list) (enumerator_list)] @illegal
 (#inside? @illegal "type_descriptor parameter_list template_parameter_list function_definition \
                     new_expression" "compound_statement field_declaration_list"))
((enumerator_list) @illegal (#not-match? @illegal "(?m)^[^#]*\\w"))
(enumerator name: (_) @fresh)

; Declarators. A definition needs parameters, and only a function has them last.
(function_definition declarator: (_) @illegal (#not-match? @illegal "\\("))
(function_definition declarator: [(array_declarator) (parenthesized_declarator)
                                  (attributed_declarator)] @illegal)
(function_declarator declarator: [(function_declarator) (array_declarator)] @illegal)
(array_declarator declarator: (function_declarator) @illegal)
(abstract_function_declarator
 declarator: [(abstract_function_declarator) (abstract_array_declarator)] @illegal)
(abstract_array_declarator declarator: (abstract_function_declarator) @illegal)
(init_declarator declarator: (function_declarator declarator: (identifier)) @illegal)
(attributed_declarator . (_) @illegal (#not-marked? @illegal "identifier field_identifier"))
((initializer_list) @illegal (#match? @illegal "^\\{\\s*,"))
(attributed_statement [(seh_try_statement) (seh_leave_statement)] @illegal)
((parameter_list) @illegal (#match? @illegal "\\.\\.\\.\\s*,"))
([(array_declarator) (abstract_array_declarator)] @illegal
 (#match? @illegal "\\[\\s*(\\*\\s*\\]|static|const|volatile|_*restrict|_Nonnull)")
 (#not-inside? @illegal "parameter_list"))
([(array_declarator) (abstract_array_declarator)] @illegal
 (#match? @illegal "static[a-z_\\s]*(static|\\*?\\s*\\])"))
(parenthesized_declarator (ms_call_modifier) @convention . (pointer_declarator))
(function_definition type: (_) (ms_call_modifier) @convention)
((ms_call_modifier) @illegal (#not-marked? @illegal "convention"))
((ms_call_modifier) @illegal (#eq? @illegal "__clrcall"))
([(attribute_declaration) (ms_declspec_modifier)] @illegal
 (#inside? @illegal "type_descriptor" "compound_statement"))
(declaration (_) @before . (attribute_declaration) @illegal
 (#not-marked? @before "attribute_declaration"))
(function_definition (_) @before . (attribute_declaration) @illegal)
(field_declaration (_) @before . (attribute_declaration) @illegal)
(parameter_declaration (_) @before . (attribute_declaration) @illegal)
((type_definition) @illegal (#match? @illegal "^__ext") (#inside? @illegal "case_statement"))
(type_definition declarator: (_) @defined)
((primitive_type) @illegal (#marked? @illegal "defined"))
((primitive_type) @illegal (#inside? @illegal "defined" "parameter_list type_descriptor"))
(abstract_function_declarator !declarator) @bare
(type_descriptor declarator: (_) @illegal (#marked? @illegal "bare")
 (#not-inside? @illegal "template_argument_list alias_declaration"))
((primitive_type) @text (#match? @text "_t$") (#spell! @text "int" "char"))
(function_definition declarator: (_) @illegal
 (#not-match? @illegal "^(\\s|[*&(]|const\\b|volatile\\b)*(operator\\b|~?\\s*[\\w:<>*\\s~]*[\\w>]\\s*\\(|[\\w:]*operator\\b)"))
(function_definition declarator: (_) @illegal (#match? @illegal "^[\\s*&(]*(const|volatile)\\s*\\("))
(abstract_function_declarator !declarator parameters: (_) @illegal (#match? @illegal "^\\(\\s*\\.\\.\\.")
 (#not-inside? @illegal "lambda_expression"))
(parameter_list (parameter_declaration declarator: (_) @first)
 (parameter_declaration declarator: (_) @illegal) (#eq? @first @illegal))
((attributed_declarator (identifier) @fresh) (#inside? @fresh "parameter_list"))

; After these errors of type, a compiler loses its place.
(declaration "," (init_declarator)) @several
((array_declarator size: (_) @illegal) (#not-match? @illegal "^\\d+$")
 (#inside? @illegal "several" "initializer_list"))
((array_declarator declarator: (array_declarator) !size) @illegal)
((abstract_function_declarator declarator: (_) @illegal) (#match? @illegal "^\\(\\s*\\["))
(declaration type: (_) @illegal (init_declarator) (#eq? @illegal "void"))
(declaration type: (_) @type declarator: (array_declarator) @illegal (#eq? @type "void"))
(seh_except_clause filter: (_) @illegal (#not-match? @illegal "^\\(\\s*(n > )?\\d+\\s*\\)$"))
(seh_except_clause filter: (_ (_ (identifier) @text)) (#spell! @text "__LINE__"))
(gnu_asm_output_operand value: (_) @illegal (#not-marked? @illegal "identifier"))
(sizeof_expression value: (cast_expression) @illegal)
; It would take these, if undeclared, for slips of keywords.
((identifier) @text (#not-inside? @text "attribute attribute_specifier")
 (#not-marked? @text "attribute") (#any-of? @text "wide" "mask" "noreturn" "aligned" "port")
 (#spell! @text "line_width" "bit_pattern"))

; What only C has.
((type_qualifier) @illegal (#any-of? @illegal "restrict" "_Atomic" "_Noreturn"))
((storage_class_specifier) @illegal (#eq? @illegal "register"))
([(array_declarator) (abstract_array_declarator)] @illegal
 (#match? @illegal "\\[\\s*(\\*\\s*\\]|(static|const|volatile|_*restrict_*|_Nonnull)\\b)"))
(initializer_pair designator: (field_identifier) @illegal)

; Declarations, each in its scope.
([(namespace_definition) (concept_definition) (template_declaration) (template_instantiation)]
 @illegal (#inside? @illegal "compound_statement"))
([(concept_definition) (template_instantiation)] @illegal (#inside? @illegal "field_declaration_list"))
(template_declaration (concept_definition) @concept)
((concept_definition) @illegal (#not-marked? @illegal "concept"))
(concept_definition name: (_) @own @fresh)
(template_declaration (template_declaration (concept_definition) @illegal))
(template_declaration parameters: (_) @illegal [(concept_definition) (alias_declaration) (requires_clause)]
 (#match? @illegal "^<\\s*>$"))
([(friend_declaration) (explicit_function_specifier) (virtual_specifier) (pure_virtual_clause) "virtual"]
 @illegal (#not-inside? @illegal "field_declaration_list class_specifier struct_specifier" "compound_statement parameter_list type_descriptor"))
((using_declaration) @illegal (#not-match? @illegal "::|namespace"))
((using_declaration) @illegal (#match? @illegal "[<*(]|\\btemplate\\b"))
((using_declaration) @illegal (#match? @illegal "namespace") (#inside? @illegal "field_declaration_list"))
((using_declaration) @illegal (#match? @illegal "(?s)(namespace|enum).*(operator|~)"))
((namespace_definition) @illegal
 (#match? @illegal "^(inline\\s+namespace[^{]*::|namespace\\s*(::|inline|\\[\\[[^{]*::))"))
((nested_namespace_specifier) @illegal (#match? @illegal "::\\s*::|inline"))
(using_declaration "namespace" (identifier) @text (#spell! @text "app"))
(using_declaration "namespace" (qualified_identifier) @illegal)
(namespace_alias_definition "=" (namespace_identifier) @text (#spell! @text "app"))
((nested_namespace_specifier (namespace_identifier) @text)
 (#inside? @text "namespace_alias_definition") (#spell! @text "app"))
(namespace_definition name: (nested_namespace_specifier) @illegal (#match? @illegal "^::"))
([(co_return_statement) (co_yield_statement) (for_range_loop) (throw_statement)
  (co_await_expression)] @illegal (#not-inside? @illegal "compound_statement"))
((try_statement) @illegal (#not-inside? @illegal "function_definition lambda_expression"))
(catch_clause parameters: (_) @illegal (#match? @illegal "^\\(\\s*\\)|[,=]|\\w.*\\.\\.\\."))
(translation_unit [(primitive_type) (type_identifier) (sized_type_specifier) (template_type)
                   (qualified_identifier) (dependent_type) (placeholder_type_specifier) (decltype)] @illegal)
(template_declaration [(primitive_type) (type_identifier) (sized_type_specifier) (template_type)
                       (qualified_identifier) (dependent_type) (placeholder_type_specifier) (decltype)
                       (enum_specifier)] @illegal)
(template_declaration (declaration "," @illegal))
(template_declaration (declaration type: (_) @illegal) (#match? @illegal "\\{"))
(template_instantiation !type) @illegal
(template_instantiation declarator: (_) @illegal (#not-match? @illegal "^\\w+\\s*<"))

; Only constructors, destructors and conversions have no type. They are named after their class.
(struct_specifier name: (_) @owner body: (_ [(function_definition !type declarator: (_ declarator: (_) @constructor))
                                             (declaration !type declarator: (_ declarator: (_) @constructor))])
 (#eq? @owner @constructor))
(class_specifier name: (_) @owner body: (_ [(function_definition !type declarator: (_ declarator: (_) @constructor))
                                            (declaration !type declarator: (_ declarator: (_) @constructor))])
 (#eq? @owner @constructor))
(function_definition !type declarator: (function_declarator declarator: (_) @illegal)
 (#not-marked? @illegal "constructor destructor_name") (#not-match? @illegal "^Buffer::~?Buffer$"))
(declaration !type declarator: (function_declarator declarator: (_) @illegal)
 (#not-marked? @illegal "constructor destructor_name"))
(function_definition !type declarator: (_ declarator: (destructor_name) @destructor))
(declaration !type declarator: (_ declarator: (destructor_name) @destructor))
(field_expression field: (destructor_name) @destructor @called)
((destructor_name) @illegal (#not-marked? @illegal "destructor"))
(function_definition !type) @member
(declaration !type) @member
([(function_definition) (declaration)] @illegal (#marked? @illegal "member")
 (#not-inside? @illegal "field_declaration_list"))
(function_definition declarator: (_ declarator: (_) @illegal) (field_initializer_list)
 (#not-marked? @illegal "constructor"))
(declaration default_value: (_) @illegal)
(operator_cast declarator: (_) @illegal (#not-match? @illegal "^[*&\\s]*\\(\\s*\\)"))
(operator_cast [(storage_class_specifier) (attribute_declaration) (ms_declspec_modifier)] @illegal)
(field_initializer [(template_method) (qualified_identifier)] @illegal)
(function_declarator declarator: (operator_name) @operator)
((operator_name) @illegal (#not-marked? @illegal "operator"))
(declaration (structured_binding_declarator) @illegal)
(declaration type: (placeholder_type_specifier) . declarator: (init_declarator declarator: (_) @binds) . ";")
(for_range_loop type: (placeholder_type_specifier) declarator: (_) @binds)
((structured_binding_declarator) @illegal (#not-marked? @illegal "binds")
 (#not-inside? @illegal "binds" "init_declarator for_range_loop parameter_list"))
((structured_binding_declarator) @illegal
 (#inside? @illegal "pointer_declarator function_declarator array_declarator parenthesized_declarator attributed_declarator" "compound_statement"))
(function_declarator declarator: (_) @declared)
(init_declarator declarator: (_) @declared)
(declaration declarator: (_) @declared)
(parameter_declaration declarator: (_) @declared)
(optional_parameter_declaration declarator: (_) @declared)
(field_declaration declarator: (_) @declared)
(for_range_loop declarator: (_) @declared)
(function_definition declarator: (_) @declared)
(template_instantiation declarator: (_ declarator: (template_function) @instance))
([(qualified_identifier) (template_function) (template_method)] @illegal
 (#marked? @illegal "declared") (#not-marked? @illegal "instance"))
(pointer_declarator declarator: [(qualified_identifier) (template_function) (template_method)] @illegal)
(reference_declarator [(qualified_identifier) (template_function) (template_method)
                       (reference_declarator) (pointer_declarator)] @illegal)
(array_declarator declarator: [(qualified_identifier) (template_function) (template_method)] @illegal)
(parenthesized_declarator [(qualified_identifier) (template_function) (template_method)] @illegal)
(qualified_identifier name: (pointer_type_declarator) @illegal)
(function_declarator (attribute_specifier) @illegal)
(abstract_function_declarator (attribute_specifier) @illegal)
(function_declarator (attribute_declaration) @illegal)
(abstract_function_declarator [(attribute_declaration) (virtual_specifier) (requires_clause)] @illegal)
(function_declarator (virtual_specifier) @first (virtual_specifier) @illegal (#eq? @first @illegal))
(function_declarator declarator: (parenthesized_declarator) [(virtual_specifier) (requires_clause)] @illegal)
((noexcept) @illegal (#match? @illegal "\\(\\s*\\)$") (#match? @illegal "^noexcept\\s*\\(\\s*\\)"))
(noexcept (assignment_expression) @illegal)
((throw_specifier) @illegal (#not-match? @illegal "^throw\\s*\\(\\s*\\)$"))

; Classes and enumerations.
(struct_specifier name: (_) @tag)
(class_specifier name: (_) @tag)
(union_specifier name: (_) @tag)
(enum_specifier name: (_) @tag)
((qualified_identifier) @illegal (#marked? @illegal "tag"))
(enum_specifier name: (template_type) @illegal)
(enum_specifier !body) @illegal
((enum_specifier !name) @illegal (#match? @illegal "^enum\\s+(class|struct)"))
(struct_specifier (virtual_specifier) @illegal (#eq? @illegal "override"))
(class_specifier (virtual_specifier) @illegal (#eq? @illegal "override"))
(union_specifier [(virtual_specifier) (base_class_clause)] @illegal)
(struct_specifier !name (virtual_specifier) @illegal)
(class_specifier !name (virtual_specifier) @illegal)
(struct_specifier !body [(attribute_declaration) (alignas_qualifier)] @illegal)
(class_specifier !body [(attribute_declaration) (alignas_qualifier)] @illegal)
(union_specifier !body [(attribute_declaration) (alignas_qualifier)] @illegal)
(base_class_clause (attribute_declaration) @illegal)
(friend_declaration [(declaration) (function_definition)] @illegal (#match? @illegal "^\\[\\[|^[^(]*="))
(friend_declaration "constexpr" @illegal)

; Templates.
(template_parameter_list
 (optional_type_parameter_declaration default_type: (qualified_identifier) @illegal))
(qualified_identifier scope: (template_type) @illegal)
(operator_name (identifier) @text (#spell! @text "_km" "_id"))
(dependent_type (_) @illegal (#not-marked? @illegal "qualified_identifier"))
(placeholder_type_specifier constraint: (_) @constraint (#match? @constraint "^\\w+$"))
(placeholder_type_specifier constraint: (_) @illegal (#not-marked? @illegal "type_identifier"))
((placeholder_type_specifier) @illegal
 (#inside? @illegal "type_descriptor optional_type_parameter_declaration field_declaration type_definition new_expression" "compound_statement parameter_list"))
(template_declaration (requires_clause) @clause)
(function_declarator (requires_clause) @clause)
(lambda_expression (requires_clause) @clause)
((requires_clause) @illegal (#not-marked? @illegal "clause"))
(requires_clause constraint: (_) @constraint)
(constraint_conjunction (_) @constraint)
(constraint_disjunction (_) @constraint)
([(lambda_expression) (fold_expression) (qualified_identifier)] @illegal (#marked? @illegal "constraint"))
(requires_clause constraint: (type_identifier) @illegal)
(constraint_conjunction (type_identifier) @illegal)
(constraint_disjunction (type_identifier) @illegal)
((template_type name: (_) @concept) @type (#marked? @type "constraint"))
((requirement_seq) @illegal (#match? @illegal "^\\{\\s*[;}]|[;{]\\s*requires|;\\s*;|typename[^;]*[{}]"))
(compound_requirement (trailing_return_type (type_descriptor . type: (template_type name: (_) @concept) .) @constraint))
(compound_requirement (trailing_return_type (_) @illegal) (#not-marked? @illegal "constraint"))
(requires_expression parameters: (_ (optional_parameter_declaration) @illegal))
(lambda_expression template_parameters: (_) @illegal (#match? @illegal "^<\\s*>$"))
((template_template_parameter_declaration) @illegal (#match? @illegal "<\\s*>|="))
(template_argument_list (_) @illegal
 (#not-marked? @illegal "type_descriptor parameter_pack_expansion parenthesized_expression scalar"))
(argument_list (parameter_pack_expansion) @expanded)
(initializer_list (parameter_pack_expansion) @expanded)
(template_argument_list (parameter_pack_expansion pattern: (type_descriptor)) @expanded)
((parameter_pack_expansion) @illegal (#not-marked? @illegal "expanded"))
(fold_expression [(binary_expression) (conditional_expression) (assignment_expression)] @illegal)
((dependent_name) @illegal (#match? @illegal "operator"))
(qualified_identifier "template" @illegal)
(qualified_identifier scope: [(dependent_name) (decltype)] @illegal)
(qualified_identifier name: (qualified_identifier !scope) @illegal)

; Expressions.
(lambda_capture_specifier (this) @illegal (#not-inside? @illegal "field_declaration_list"))
((lambda_capture_specifier) @illegal (#not-match? @illegal "^\\[\\s*\\]")
 (#not-inside? @illegal "compound_statement"))
(init_declarator value: (delete_expression) @illegal)
(field_declaration default_value: (delete_expression) @illegal)
(abstract_reference_declarator [(abstract_reference_declarator) (abstract_pointer_declarator)] @illegal)
((lambda_capture_specifier) @illegal (#match? @illegal "::|\\.\\.\\."))
(lambda_expression declarator: (_ declarator: (_) @illegal))
(call_expression function: (_) @illegal (#marked? @illegal "new_expression user_defined_literal this requires_expression"))
(field_expression argument: (_) @illegal (#marked? @illegal "new_expression user_defined_literal"))
(subscript_expression argument: (_) @illegal (#marked? @illegal "new_expression"))
(subscript_argument_list (_) @illegal (#match? @illegal "^\\["))
(new_declarator length: (_) @illegal (#match? @illegal "^\\["))
(subscript_designator (_) @illegal (#not-marked? @illegal "number_literal"))
(subscript_range_designator (_) @illegal (#not-marked? @illegal "number_literal"))
(array_declarator size: (_) @illegal (#match? @illegal "^\\["))
(new_expression placement: (_) @illegal (#match? @illegal "^\\(\\s*(\\)|\\{)"))
(delete_expression (_) @illegal (#match? @illegal "^\\["))
(field_expression operator: ".*" field: (_) @illegal (#not-marked? @illegal "field_identifier"))
(field_expression field: (qualified_identifier) @illegal)
(call_expression function: (field_expression field: (template_method) @method))
(field_expression field: (template_method) @illegal (#not-marked? @illegal "method"))
(template_argument_list (parenthesized_expression) @illegal (#match? @illegal "[A-Za-z]"))
(parameter_pack_expansion pattern: (_) @illegal (#marked? @illegal "scalar user_defined_literal"))
(concept_definition [(conditional_expression) (assignment_expression)] @illegal)
(template_instantiation type: (_) @illegal (#match? @illegal "\\{"))
((ms_pointer_modifier) @illegal (#inside? @illegal "parenthesized_declarator abstract_parenthesized_declarator"))
((literal_suffix) @text (#spell! @text "_km" "_id"))
((raw_string_literal) @illegal (#not-match? @illegal "(?s)^\\w*R\"(\\([^)]*\\)|text\\(.*\\)text)\"$"))

; The grammar takes some keywords for names.
([(identifier) (type_identifier) (field_identifier) (namespace_identifier) (statement_identifier)] @word
 (#match? @word "^(int|char|void|long|short|(un)?signed|float|double|bool|auto|const|volatile|struct|class|union|enum|typedef|typename|template|namespace|using|extern|static|else|case|if|for|while|do|switch|return|goto|break|continue|sizeof|asm|true|false|nullptr|align(as|of)|this|new|delete|operator|requires|concept|throw|try|catch|public|private|protected|virtual|friend|explicit|noexcept|decltype|co_\\w+|\\w+_cast|__[a-z]\\w+|_Generic|size_t|char32_t|_alignof|offsetof)$"))
(call_expression function: (template_function name: (_) @cast arguments: (_ . (type_descriptor) .))
 arguments: (_ . (_) @operand .) (#match? @cast "_cast$")
 (#not-marked? @operand "initializer_list parameter_pack_expansion"))
([(identifier) (type_identifier) (field_identifier) (namespace_identifier) (statement_identifier)] @illegal
 (#marked? @illegal "word") (#not-marked? @illegal "cast macro"))
((identifier) @illegal (#eq? @illegal "default"))

; A name that stands for a type, a template or a scope is one of the prelude's.
((type_identifier) @text (#marked? @text "concept constraint") (#spell! @text "Sortable"))
(template_type name: (_) @template)
((type_identifier) @text (#marked? @text "template") (#not-marked? @text "concept")
 (#spell! @text "Tuple"))
(template_function name: (_) @text (#not-marked? @text "cast") (#spell! @text "make"))
(field_expression field: (template_method) @illegal (#not-match? @illegal "<\\s*[A-Z]"))
(template_method name: (_) @text (#spell! @text "make"))
(qualified_identifier scope: (namespace_identifier) @text (#spell! @text "Item"))
(qualified_identifier name: [(template_type) (template_function) (dependent_name)] @illegal
 (#not-inside? @illegal "dependent_type"))
(qualified_identifier name: (type_identifier) @text @own (#spell! @text "Item"))
(type_parameter_declaration (_) @own)
(variadic_type_parameter_declaration (_) @own)
(optional_type_parameter_declaration name: (_) @own)
(alias_declaration name: (_) @alias)
(type_definition declarator: (type_identifier) @alias)
((type_identifier) @alias (#inside? @alias "defined" "parameter_list type_descriptor"))
((type_identifier) @text (#marked? @text "alias") (#spell! @text "Handle" "Callback" "size_type"))
((type_identifier) @text (#not-marked? @text "tag alias own template constraint")
 (#not-eq? @text "default") (#spell! @text "Item" "Index"))
(destructor_name (_) @text (#inside? @text "called") (#spell! @text "Item"))
((identifier) @text (#match? @text "^[A-Z]([a-z]\\w*)?$")
 (#not-marked? @text "own constructor macro") (#not-inside? @text "destructor_name enumerator template_function" "template_argument_list")
 (#spell! @text "limit" "offset"))
