; The rules that C and C++ share. Each includes them in its illegal.scm.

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
(preproc_if condition: (_) @illegal (#match? @illegal "[^\\\\]\n"))
(preproc_elif condition: (_) @illegal (#match? @illegal "[^\\\\]\n"))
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
((char_literal) @illegal (#not-match? @illegal
 "^((L|u8|u|U)?'([\t -~]|\\\\[^u]\\w*)'|'(ab|/\\*)'|[LU]'(界|😀)'|u'\\\\u00e9')$"))
; A sign that touches a last digit E belongs to the number.
((binary_expression) @illegal (#match? @illegal "\\b0[xX][\\w']*[eE][-+]"))
((concatenated_string) @illegal (#match? @illegal "(?s)\\b(L|u8|u|U)R?\".*\\b(L|u8|u)R?\"|U\".*\\bU\".*\\bU\"|\\b(L|u8|u)R?\".*\\bU\""))
(concatenated_string (identifier) @macro (#spell! @macro "__FILE__" "__DATE__"))

; Operands of the sort that their operator needs.
[(identifier) (field_expression) (subscript_expression) (pointer_expression)] @place
((pointer_expression) @address (#match? @address "^&"))
(parenthesized_expression (_) @inner (#marked? @inner "place")) @place
(assignment_expression left: (_) @illegal (#not-marked? @illegal "place"))
(assignment_expression left: (_) @illegal (#marked? @illegal "address"))
(update_expression argument: (_) @illegal (#not-marked? @illegal "place"))
[(number_literal) (char_literal) (true) (false) (null) (sizeof_expression) (alignof_expression)
 (offsetof_expression)] @scalar
(pointer_expression argument: (_) @illegal (#marked? @illegal "scalar"))
(field_expression argument: (_) @illegal
 (#marked? @illegal "scalar string_literal concatenated_string"))
(subscript_expression argument: (_) @illegal (#marked? @illegal "scalar"))
(call_expression function: (_) @illegal
 (#marked? @illegal "scalar string_literal concatenated_string update_expression"))
(call_expression function: (_) @callee arguments: (_ (compound_statement) @quoted) (#eq? @callee "ONCE"))
(argument_list (compound_statement) @illegal (#not-marked? @illegal "quoted"))
(parenthesized_expression (compound_statement) @illegal
 (#not-inside? @illegal "compound_statement"))
((generic_expression) @illegal (#match? @illegal "(?s)\\bdefault\\b.*\\bdefault\\b"))
(generic_expression (type_descriptor) @default (#eq? @default "default"))
((type_identifier) @illegal (#eq? @illegal "default") (#not-inside? @illegal "default"))
(case_statement value: (assignment_expression) @illegal)

; Statements stand in functions, and jumps where they have somewhere to go.
((seh_leave_statement) @illegal (#not-inside? @illegal "seh_try_statement"))
((function_definition) @illegal (#inside? @illegal "compound_statement" "field_declaration_list"))
((linkage_specification) @illegal (#inside? @illegal "compound_statement"))
(linkage_specification value: (_) @text (#spell! @text "\"C\"" "\"C++\""))
(labeled_statement label: (_) @fresh)

; Specifiers: each in its place, and once.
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
((sized_type_specifier) @illegal (#not-match? @illegal
 "^(((un)?signed\\s*)?(char|(short|long|long\\s+long)?\\s*(int)?)|long\\s+double)$"))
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
((primitive_type) @text (#match? @text "_t$") (#spell! @text "int" "char"))
(function_definition declarator: (_) @illegal
 (#not-match? @illegal "^(\\s|[*&(]|const\\b|volatile\\b)*(operator\\b|~?\\s*[\\w:<>*\\s~]*[\\w>]\\s*\\(|[\\w:]*operator\\b)"))
(function_definition declarator: (_) @illegal (#match? @illegal "^[\\s*&(]*(const|volatile)\\s*\\("))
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

; The grammar also takes a directive in the middle of a line.
([(preproc_if) (preproc_ifdef)] @illegal (#match? @illegal "[^\\s/][ \\t]*#\\s*endif$"))
