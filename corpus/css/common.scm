; The rules that CSS and SCSS share. Each includes them in its illegal.scm.

; Preludes.
((charset_statement) @illegal (#not-match? @illegal "^@charset \"[\\w-]+\";"))
((import_statement) @illegal (#not-match? @illegal "^@import\\s+([\"']|url\\()"))
(import_statement (binary_expression) @illegal)
(keyframe_block (integer_value) @illegal (#not-match? @illegal "^[0-9]+%$"))

; Conditions. A word is a media type, and comes first; `and` and `or` do not mix without parentheses.
((keyword_query) @illegal (#inside? @illegal "supports_statement parenthesized_query" "block"))
((keyword_query) @illegal (#any-of? @illegal "and" "or" "not" "only"))
((selector_query) @illegal (#not-inside? @illegal "supports_statement" "block"))
(binary_query (unary_query [(feature_query) (parenthesized_query) (selector_query)]) @illegal)
(binary_query (binary_query "and") "or") @illegal
(binary_query (binary_query "or") "and") @illegal
(binary_query . [(keyword_query) (unary_query)] "or") @illegal
(unary_query [(unary_query) (binary_query)] @illegal)
(unary_query "only" (_) @illegal (#not-marked? @illegal "keyword_query"))

; Selectors.
(attribute_selector (attribute_name) (_) @illegal
 (#not-match? @illegal "^([a-zA-Z][\\w-]*|\"[^\"]*\"|'[^']*')$"))
((pseudo_element_selector (arguments)) @illegal (#not-match? @illegal "::(part|slotted)\\([\\w-]+\\)$"))

; Values.
((call_expression) @illegal (#match? @illegal "^url\\(")
 (#not-match? @illegal "^url\\((\"[^\"]*\"|'[^']*'|[^\\s\"'(),]+)\\)$"))
((color_value) @illegal (#not-match? @illegal "^#(.{3,4}|.{6}|.{8})$"))
(declaration (property_name) (_) (important) @last .)
((important) @illegal (#not-marked? @illegal "last"))
