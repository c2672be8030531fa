; What the grammar lets pass and C23 with the GNU and Microsoft extensions does not, or what no
; program would hold. Names need not be declared, except those of types.

; Marks that the common rules read.
(declaration (ms_call_modifier) @convention . (function_declarator))

; extends: c/common

; Operands of the sort that their operator needs.
(pointer_expression operator: "&" argument: (_) @illegal
 (#not-marked? @illegal "place compound_literal_expression"))
(pointer_expression operator: "&" argument: (_) @illegal (#marked? @illegal "address"))
([(assignment_expression) (comma_expression) (update_expression)] @illegal
 (#inside? @illegal "enumerator bitfield_clause subscript_designator subscript_range_designator \
                     alignas_qualifier"))

; Statements stand in functions, and jumps where they have somewhere to go.
([(attributed_statement) (labeled_statement) (expression_statement) (if_statement)
  (switch_statement) (do_statement) (while_statement) (for_statement) (return_statement)
  (goto_statement) (seh_try_statement)] @illegal
 (#not-inside? @illegal "compound_statement"))
((compound_statement) @illegal (#not-inside? @illegal "function_definition"))
((case_statement) @illegal (#not-inside? @illegal "switch_statement"))
((break_statement) @illegal
 (#not-inside? @illegal "switch_statement for_statement while_statement do_statement"))
((continue_statement) @illegal
 (#not-inside? @illegal "for_statement while_statement do_statement"))

; Specifiers: each in its place, and once.
((storage_class_specifier) @illegal
 (#inside? @illegal "parameter_declaration for_statement" "compound_statement")
 (#not-eq? @illegal "register"))
((type_qualifier) @illegal (#marked? @illegal "special") (#not-marked? @illegal "leading")
 (#not-match? @illegal "restrict|Nonnull"))
([(field_declaration_list) (enumerator_list)] @illegal
 (#inside? @illegal "type_descriptor parameter_list function_definition" "compound_statement field_declaration_list"))

; Declarators.
(type_descriptor declarator: (_) @illegal (#marked? @illegal "bare"))
(abstract_function_declarator !declarator parameters: (_) @illegal (#match? @illegal "^\\(\\s*\\.\\.\\."))

; What C lacks, or has only in some places.
(preproc_ifdef name: (_) @name (#eq? @name "__cplusplus")) @cplusplus
((linkage_specification) @illegal (#not-inside? @illegal "cplusplus"))
((storage_class_specifier) @illegal (#inside? @illegal "field_declaration" "compound_statement"))
((storage_class_specifier) @illegal (#any-of? @illegal "auto" "register")
 (#not-inside? @illegal "compound_statement parameter_list"))
(parameter_list [(compound_statement) (identifier)] @illegal)
(function_definition (declaration) @illegal)
(function_declarator parameters: (_) [(identifier) (call_expression)] @illegal)
(function_definition declarator: (function_declarator (attribute_specifier) @illegal))
(field_declaration declarator: (function_declarator declarator: (field_identifier)) @illegal)
(field_declaration type: (_) @illegal !declarator (#not-match? @illegal "\\{"))
((storage_class_specifier) @first . (type_identifier) @illegal (#eq? @first "auto"))
(if_statement condition: (_ (compound_statement) @illegal))
(while_statement condition: (_ (compound_statement) @illegal))
(do_statement condition: (_ (compound_statement) @illegal))
(switch_statement condition: (_ (compound_statement) @illegal))
(labeled_statement (declaration) @illegal)
(enum_specifier underlying_type: (_) !body) @illegal
(enum_specifier underlying_type: (_) @text (#spell! @text "int" "char"))
(translation_unit [(primitive_type) (type_identifier) (sized_type_specifier)
                   (macro_type_specifier)] @illegal)
(compound_statement [(primitive_type) (type_identifier) (sized_type_specifier)
                     (macro_type_specifier)] @illegal)

; The grammar takes some keywords for names.
([(identifier) (type_identifier) (field_identifier) (statement_identifier)] @illegal
 (#match? @illegal "^(int|char|void|long|short|(un)?signed|typeof|float|double|bool|size_t|const|volatile|struct|union|enum|typedef|extern|static|else|case|if|for|while|do|switch|return|goto|break|continue|sizeof|asm|__\\w+|_[A-Z]\\w+|true|false|nullptr|align(as|of)|offsetof|_alignof)$")
 (#not-match? @illegal "^(_Static_assert|__cplusplus|_MSC_VER|__FILE__|__DATE__)$")
 (#not-marked? @illegal "macro"))
((identifier) @illegal (#eq? @illegal "default"))
(macro_type_specifier name: (_) @illegal (#not-any-of? @illegal "VECTOR" "typeof" "typeof_unqual"))
((identifier) @text (#eq? @text "_Static_assert") (#spell! @text "check"))

; A name that stands for a type is one of the prelude's, and no other name is.
(struct_specifier name: (_) @tag)
(union_specifier name: (_) @tag)
(enum_specifier name: (_) @tag)
(struct_specifier name: (_) @fresh body: (_))
(union_specifier name: (_) @fresh body: (_))
(enum_specifier name: (_) @fresh body: (_))
((type_identifier) @alias (#inside? @alias "defined" "parameter_list type_descriptor"))
(type_definition declarator: (type_identifier) @alias)
((type_identifier) @text (#marked? @text "alias")
 (#spell! @text "id_type" "handler_fn" "block_t" "byte_ptr" "state_t" "compare_fn"))
((type_identifier) @text (#not-marked? @text "tag alias") (#not-eq? @text "default")
 (#spell! @text "item_t" "Node"))
(macro_type_specifier name: (_) @text (#spell! @text "typeof" "typeof_unqual"))

; Pointers and numbers do not convert into each other.
[(string_literal) (concatenated_string)] @address
(compound_literal_expression type: (_) @type (#match? @type "[*\\[]")) @address
(cast_expression type: (_) @type (#match? @type "[*\\[]")) @address
(init_declarator declarator: (_) @name (#match? @name "\\*")) @pointers
(compound_literal_expression type: (_) @type (#match? @type "\\*")) @pointers
(function_definition declarator: (_) @name (#match? @name "^[^\\w]*\\*")) @gives_pointer
((return_statement) @pointers (#inside? @pointers "gives_pointer"))
(init_declarator value: (_) @value)
(initializer_list (_) @value (#not-marked? @value "initializer_pair"))
(initializer_pair value: (_) @value)
(return_statement (_) @value)
([(string_literal) (concatenated_string) (pointer_expression) (cast_expression)
  (compound_literal_expression)] @illegal
 (#marked? @illegal "address")
 (#inside? @illegal "init_declarator assignment_expression return_statement initializer_list")
 (#not-inside? @illegal "pointers argument_list sizeof_expression field_expression gnu_asm_expression"
                        "compound_statement"))
((_) @illegal (#marked? @illegal "value")
 (#not-marked? @illegal "address null initializer_list call_expression field_expression")
 (#inside? @illegal "pointers" "compound_statement"))
((initializer_list) @illegal (#match? @illegal "\"") (#inside? @illegal "compound_literal_expression")
 (#not-inside? @illegal "pointers" "compound_literal_expression"))
