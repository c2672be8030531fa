; Names. The grammar reads a keyword as a name wherever the keyword cannot stand.
([(identifier) (type_identifier) (field_identifier) (shorthand_field_identifier)] @illegal
 (#any-of? @illegal "as" "async" "await" "break" "const" "continue" "crate" "dyn" "else" "enum"
  "extern" "false" "fn" "for" "if" "impl" "in" "let" "loop" "match" "mod" "move" "mut" "pub" "ref"
  "return" "self" "static" "struct" "super" "trait" "true" "try" "type" "unsafe" "use" "where"
  "while" "yield")
 (#not-inside? @illegal "token_tree token_tree_pattern lifetime extern_crate_declaration"))
((identifier) @illegal (#eq? @illegal "_")
 (#not-inside? @illegal "token_tree token_tree_pattern lifetime use_as_clause const_item \
                         extern_crate_declaration" "block"))
([(type_identifier) (field_identifier)] @illegal (#eq? @illegal "_")
 (#not-inside? @illegal "type_arguments let_declaration type_cast_expression" "block"))
[(struct_item name: (_) @defined) (enum_item name: (_) @defined) (union_item name: (_) @defined)
 (trait_item name: (_) @defined) (type_item name: (_) @defined) (associated_type name: (_) @defined)
 (type_parameter name: (_) @defined) (enum_variant name: (_) @defined)
 (function_item name: (_) @defined) (function_signature_item name: (_) @defined)
 (const_item name: (_) @defined) (static_item name: (_) @defined) (mod_item name: (_) @defined)]
([(identifier) (type_identifier)] @illegal (#eq? @illegal "Self") (#marked? @illegal "defined"))
((char_literal) @illegal (#match? @illegal "^b?''$|^b'.u|^'.u[^{]|^'.x[^0-7]"))
; A word that touches a quote is a prefix.
([(token_tree) (token_tree_pattern)] @illegal (#match? @illegal "[ (,]\\w{3,}['\"][^ ,)]"))
((label) @illegal (#any-of? @illegal "'static" "'_"))
((metavariable) @illegal (#not-inside? @illegal "token_tree token_tree_pattern"))
([(token_tree "'" @illegal . (_) @name) (token_tree_pattern "'" @illegal . (_) @name)]
 (#not-marked? @name "identifier"))
([(token_tree) (token_tree_pattern) (token_repetition) (token_repetition_pattern)] @illegal
 (#match? @illegal "(^|[^\\w'])'[\\s)\\]}][^']"))
((visibility_modifier) @illegal (#eq? @illegal "crate"))
; Variants, a trait's items, their implementations and `extern` blocks have no visibility of their own.
((visibility_modifier) @illegal (#inside? @illegal "enum_variant_list" "block"))
(foreign_mod_item (visibility_modifier) @illegal)
(trait_item body: (_ (_ (visibility_modifier) @illegal)))
(impl_item trait: (_) body: (_ (_ (visibility_modifier) @illegal)))

; Items. Outside a block there are no statements, and a macro call needs braces or a `;`.
(source_file (expression_statement (macro_invocation)) @macro)
((source_file [(let_declaration) (expression_statement) (empty_statement)] @illegal)
 (#not-marked? @illegal "macro"))
(declaration_list (macro_invocation (token_tree . ["(" "["])) @called . (empty_statement)
  @ends-call)
((declaration_list [(let_declaration) (empty_statement)] @illegal)
 (#not-marked? @illegal "ends-call"))
((declaration_list (macro_invocation) @illegal)
 (#not-match? @illegal "\\}$") (#not-marked? @illegal "called"))
((source_file (macro_invocation) @illegal) (#not-match? @illegal "\\}$"))
((source_file (expression_statement) @illegal) (#match? @illegal "\\}\\s*;$"))
((block (macro_invocation) @illegal . (_)) (#not-match? @illegal "\\}$"))
(impl_item ";" @illegal)
(impl_item "unsafe" @illegal !trait)
(foreign_mod_item ";" @illegal)
(static_item "ref" @illegal)
[(impl_item body: (declaration_list) @members) (trait_item body: (declaration_list) @members)]
((declaration_list (_) @illegal) @list
 (#marked? @list "members")
 (#not-marked? @illegal "function_item function_signature_item const_item type_item \
  associated_type \
   macro_invocation attribute_item inner_attribute_item empty_statement line_comment \
  block_comment"))
((foreign_mod_item body: (declaration_list (_) @illegal))
 (#not-marked? @illegal "function_item function_signature_item static_item type_item \
  associated_type \
   macro_invocation attribute_item inner_attribute_item empty_statement line_comment \
  block_comment"))
((function_modifiers) @illegal
 (#not-match? @illegal
  "^(default\\s*)?(const\\s*)?(async\\s*)?(unsafe\\s*)?(extern\\s*(\"[\\w-]*\")?)?$"))
((function_type (function_modifiers) @illegal) (#match? @illegal "default|const|async"))
((extern_modifier (string_literal) @illegal) (#not-match? @illegal "^\"[\\w-]+\"$"))

; A list of nothing has no comma.
([(arguments) (array_expression) (parameters) (use_list) (enum_variant_list)
  (field_declaration_list)
  (ordered_field_declaration_list) (field_initializer_list) (tuple_pattern) (slice_pattern)]
  @illegal
 (#match? @illegal "^.\\s*,"))
([(tuple_struct_pattern) (struct_pattern) (use_bounds)] @illegal
 (#match? @illegal "[({<]\\s*,\\s*.$"))

; An outer attribute has something after it, and an inner one only its like before it.
(source_file (attribute_item) @illegal .)
(declaration_list (attribute_item) @illegal . "}")
(block (attribute_item) @illegal . "}")
(block (attribute_item) @illegal . (empty_statement))
(array_expression (attribute_item) @illegal . ["]" ","])
((source_file (_) @before . (inner_attribute_item) @illegal)
 (#not-marked? @before "inner_attribute_item shebang line_comment block_comment"))
((declaration_list (_) @before . (inner_attribute_item) @illegal)
 (#not-marked? @before "inner_attribute_item line_comment block_comment"))
((block (_) @before . (inner_attribute_item) @illegal)
 (#not-marked? @before "inner_attribute_item line_comment block_comment"))
(match_arm (inner_attribute_item) @illegal)
([(array_expression) (arguments) (tuple_expression) (block)] @illegal
 (#match? @illegal "\\]\\s+\\.\\."))
[(function_item body: (block) @body) (expression_statement (block) @body) (unsafe_block (block)
  @body)
 (loop_expression body: (block) @body)]
((block (inner_attribute_item)) @illegal (#not-marked? @illegal "body"))

; A path is imported once. Sorting would leave two imports of it in the order that they have.
[(use_declaration argument: (_) @once) (use_as_clause path: (_) @once)]

; Paths of modules have no types in them.
([(bracketed_type) (generic_type)] @illegal
 (#inside? @illegal "use_declaration visibility_modifier attribute" "block"))
((macro_invocation macro: (_) @illegal) (#match? @illegal "<|^_$"))
((impl_item trait: (_) @illegal) (#match? @illegal "^<"))

; Parameters. `self` comes first, and a function's others have names.
(parameters "," (self_parameter) @illegal)
(parameters "," (parameter pattern: (self)) @illegal)
(closure_parameters (parameter pattern: (self)) @illegal)
((self_parameter) @illegal (#match? @illegal "^'"))
[(function_item parameters: (parameters) @declared)
 (function_signature_item parameters: (parameters) @declared)]
((parameters (_) @illegal) @list
 (#marked? @list "declared")
 (#not-marked? @illegal "parameter self_parameter variadic_parameter attribute_item line_comment \
                         block_comment"))
((parameters "_" @illegal) @list (#marked? @list "declared"))
(function_type parameters: (parameters (self_parameter) @illegal))
((function_type parameters: (parameters (parameter) @illegal))
 (#not-match? @illegal "^\\w+\\s*:[^:]"))
((function_type parameters: (parameters (parameter pattern: (_) @illegal)))
 (#match? @illegal "^(\\d|self$|true$|false$)"))
(function_type trait: (_) parameters: (parameters [(parameter) (variadic_parameter)
  (attribute_item)] @illegal))
((variadic_parameter) @illegal (#not-match? @illegal "^(\\w+\\s*:\\s*)?\\.\\.\\.$"))

; Bounds are traits and lifetimes, and a lifetime is bounded only by lifetimes.
((trait_bounds (_) @bound))
((bounded_type (_) @bound))
((abstract_type trait: (_) @bound))
((dynamic_type trait: (_) @bound))
((removed_trait_bound (_) @bound @plain))
((trait_bounds (higher_ranked_trait_bound type: (_) @bound @plain)))
((dynamic_type (higher_ranked_trait_bound type: (_) @bound @plain)))
((qualified_type alias: (_) @bound @plain))
(bounded_type . [(abstract_type) (dynamic_type)] @opens-bounds)
([(reference_type) (pointer_type) (unit_type) (array_type) (never_type) (macro_invocation)
  (abstract_type) (dynamic_type)] @illegal
 (#marked? @illegal "bound") (#not-marked? @illegal "opens-bounds"))
((bounded_type . [(abstract_type) (dynamic_type)]) @illegal
 (#inside? @illegal "trait_bounds abstract_type" "type_arguments parameters"))
((type_identifier) @illegal (#eq? @illegal "_") (#marked? @illegal "bound"))
((tuple_type) @illegal (#marked? @illegal "bound") (#not-match? @illegal "^\\(\\s*[\\w:]+\\s*\\)$"))
((function_type trait: (_) @illegal) (#match? @illegal "^<"))
((function_type "fn") @illegal (#marked? @illegal "bound"))
([(scoped_type_identifier) (generic_type) (function_type)] @illegal
 (#marked? @illegal "bound") (#match? @illegal "^<"))
([(removed_trait_bound) (bounded_type) (tuple_type) (function_type (for_lifetimes))] @illegal
 (#marked? @illegal "plain"))
((removed_trait_bound) @illegal (#not-marked? @illegal "bound"))
(abstract_type (type_parameters) [(removed_trait_bound) (bounded_type) (tuple_type)
  (function_type (for_lifetimes))] @illegal)
((lifetime_parameter bounds: (trait_bounds (_) @illegal)) (#not-marked? @illegal "lifetime"))
((where_predicate left: (lifetime) bounds: (trait_bounds (_) @illegal))
 (#not-marked? @illegal "lifetime"))
((type_arguments (_) @illegal . (trait_bounds))
 (#not-marked? @illegal "type_identifier generic_type"))
((type_arguments (generic_type type: (scoped_type_identifier)) @illegal . (trait_bounds)))

; A sum of bounds needs parentheses where `+` could belong to something else.
(reference_type type: (bounded_type) @illegal)
(function_type return_type: (abstract_type trait: (bounded_type)) @illegal)
((bounded_type . (_) @illegal) (#match? @illegal "(->|&|\\*)[^()]*\\b(impl|dyn)\\b"))
((binary_expression left: (_) @illegal operator: "+") (#match? @illegal "\\bas\\s+(impl|dyn)\\b"))
((where_predicate left: (_) @illegal) (#match? @illegal "\\bfn\\s*\\([^>]*\\)$"))
(pointer_type type: (bounded_type) @illegal)
(type_cast_expression type: (bounded_type) @illegal)
(function_type return_type: (bounded_type) @illegal)
(bounded_type . [(lifetime) (use_bounds) (removed_trait_bound)] @opens)
((bounded_type . (_) @illegal) @sum (#marked? @illegal "opens")
 (#not-inside? @sum "trait_bounds abstract_type" "type_arguments parameters"))
((reference_type type: (abstract_type trait: (bounded_type)) @illegal))
((pointer_type type: (abstract_type trait: (bounded_type)) @illegal))

; Patterns.
(or_pattern . "|" . (or_pattern) @illegal)
(or_pattern (_) "|" (or_pattern . "|") @illegal)
[(let_declaration pattern: (or_pattern) @illegal) (parameter pattern: (or_pattern) @illegal)
 (closure_parameters (or_pattern) @illegal) (reference_pattern (or_pattern) @illegal)
 (captured_pattern (or_pattern) @illegal) (reference_pattern (range_pattern) @illegal)
 (tuple_pattern (closure_expression) @illegal)]
((mut_pattern (_) @illegal) (#not-marked? @illegal "mutable_specifier identifier"))
((ref_pattern (_) @illegal) (#not-marked? @illegal "identifier mut_pattern"))
((let_declaration (mutable_specifier) pattern: (_) @illegal) (#not-marked? @illegal "identifier"))
((parameter (mutable_specifier) pattern: (_) @illegal) (#not-marked? @illegal "identifier self"))
([(parameter) (let_declaration) (variadic_parameter) (mut_pattern) (ref_pattern)] @illegal
 (#match? @illegal "^(let\\s+)?(mut|ref)\\s+_\\b"))
(range_pattern (self) @illegal)
(field_pattern ["ref" (mutable_specifier)] pattern: (_) @illegal)
(struct_pattern (remaining_field_pattern) . "," @illegal)
[(match_pattern . (const_block) @illegal) (let_declaration pattern: (const_block) @illegal)
 (let_condition pattern: (const_block) @illegal) (for_expression pattern: (const_block) @illegal)
 (field_pattern (const_block) @illegal) (parameter pattern: (const_block) @illegal)]
((const_block) @illegal
 (#inside? @illegal "tuple_pattern slice_pattern tuple_struct_pattern or_pattern reference_pattern \
                     captured_pattern closure_parameters" "block"))

; Comparisons and ranges do not chain, and a `<` after a cast opens type arguments.
(binary_expression operator: ["==" "!=" "<" "<=" ">" ">="]) @comparison
((binary_expression (binary_expression) @illegal) @outer
 (#marked? @outer "comparison") (#marked? @illegal "comparison"))
((binary_expression left: (_) @illegal operator: ["<" "<<"]) (#match? @illegal "\\bas\\b.*[^)]$"))
((binary_expression left: (_) @illegal) (#match? @illegal "\\b(yield|return|break)$"))
(range_expression "..." @illegal)
[(range_expression (range_expression) @illegal) (binary_expression left: (range_expression)
  @illegal)
 (type_cast_expression value: (range_expression) @illegal)
 (assignment_expression left: (range_expression) @illegal)
 (compound_assignment_expr left: (range_expression) @illegal)
 (unary_expression (range_expression) @illegal)]

; What binds more loosely than a postfix operator needs parentheses before one.
[(field_expression value: (_) @operand) (call_expression function: (_) @operand)
 (index_expression . (_) @operand) (try_expression (_) @operand) (await_expression (_) @operand)]
([(type_cast_expression) (range_expression) (closure_expression) (return_expression)
  (break_expression) (yield_expression)] @illegal
 (#marked? @illegal "operand"))
((field_expression field: (integer_literal) @illegal) (#not-match? @illegal "^\\d+$"))
((field_initializer field: (integer_literal) @illegal) (#not-match? @illegal "^\\d+$"))
(call_expression function: (await_expression) @illegal)
(field_initializer_list (base_field_initializer) . "," @illegal)
((call_expression function: (generic_function) @method))
((generic_function function: (field_expression)) @illegal (#not-marked? @illegal "method"))
(generic_function function: (field_expression field: (integer_literal)) @illegal)
(closure_expression return_type: (_) body: (block (label)) @illegal)
(break_expression . [(block (label)) (loop_expression (label)) (while_expression (label))
  (for_expression (label))] @illegal)

; Only a block that is an expression has a label.
[(function_item body: (block (label) @illegal)) (if_expression consequence: (block (label)
  @illegal))
 (else_clause (block (label) @illegal)) (while_expression body: (block (label) @illegal))
 (loop_expression body: (block (label) @illegal)) (for_expression body: (block (label) @illegal))
 (const_block (block (label) @illegal)) (unsafe_block (block (label) @illegal))
 (async_block (block (label) @illegal)) (try_block (block (label) @illegal))
 (let_declaration alternative: (block (label) @illegal)) (type_arguments (block (label) @illegal))
 (const_parameter (block (label) @illegal))]

; In a condition, a brace opens the body.
[(if_expression condition: (_) @head) (while_expression condition: (_) @head)
 (for_expression value: (_) @head) (match_expression value: (_) @head)]
([(struct_expression) (return_expression) (yield_expression) (break_expression)] @illegal
 (#inside? @illegal "head" "block arguments parenthesized_expression array_expression \
  tuple_expression"))
([(struct_expression) (return_expression) (yield_expression) (break_expression)] @illegal
 (#marked? @illegal "head"))

; `let ... else` has a value, which ends in no brace and is no `&&` or `||`.
(let_declaration !value alternative: (_) @illegal)
((let_declaration value: (_) @illegal alternative: (_)) (#match? @illegal "\\}$"))
(let_declaration value: (binary_expression operator: ["&&" "||"]) @illegal alternative: (_))

; A block that starts a statement ends it.
[(expression_statement (_) @statement) (block (_) @statement) (match_arm value: (_) @statement)]
([(binary_expression) (assignment_expression) (compound_assignment_expr) (type_cast_expression)
  (range_expression) (call_expression) (index_expression)] @illegal
 (#marked? @illegal "statement")
 (#match? @illegal "^(\\{|'\\w+\\s*:|(if|match|loop|while|for|unsafe|const|try)\\b|[\\w:]+\\s*!\\s*\\{)"))
((expression_statement [(async_block) (gen_block)]) @illegal (#not-match? @illegal ";$"))
((match_arm value: [(async_block) (gen_block)]) @illegal (#not-match? @illegal ",$"))
((closure_expression "static") @illegal (#marked? @illegal "statement"))

; In a chain, the value of a `let` binds more tightly than `&&`.
((let_chain (let_condition value: (_) @illegal)) (#match? @illegal "\\.\\.|\\|\\||[^=!<>]=[^=]"))
((let_chain (_) @illegal)
 (#marked? @illegal "range_expression assignment_expression compound_assignment_expr"))
(let_chain (binary_expression operator: "||") @illegal)
(let_condition value: [(range_expression) (assignment_expression) (compound_assignment_expr)] @illegal)

; Edition 2024.
(gen_block) @illegal
(if_expression condition: (let_chain) @illegal)
(while_expression condition: (let_chain) @illegal)
