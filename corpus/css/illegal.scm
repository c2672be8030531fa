; What the grammar lets pass and CSS does not. A browser would skip such a rule or declaration.

; extends: css/common

; Preprocessors' syntax.
[(js_comment) (postcss_statement)] @illegal

; Where a statement may stand.
(at_rule (at_keyword) @_name (#any-of? @_name "@font-face" "@page" "@property" "@counter-style")) @descriptors
((declaration) @illegal (#not-inside? @illegal "rule_set keyframe_block descriptors"))
([(import_statement) (charset_statement) (namespace_statement) (keyframes_statement)] @illegal
 (#inside? @illegal "block"))
((at_rule) @illegal (#marked? @illegal "descriptors") (#inside? @illegal "rule_set"))
([(rule_set) (media_statement) (supports_statement) (scope_statement) (at_rule)] @illegal
 (#inside? @illegal "keyframe_block descriptors"))

; Each at-rule has a prelude of its own.
((at_rule) @illegal
 (#not-match? @illegal "^@(font-face\\s*\\{|page\\s*\\{|property\\s+--[\\w-]+\\s*\\{|layer\\s*([a-z]+\\s*)?\\{|layer\\s+[a-z]+(\\s*,\\s*[a-z]+)*\\s*;|container\\s+([a-z]+\\s+)?\\([^,{;]*\\)\\s*\\{)"))
(namespace_statement (call_expression (function_name) @illegal) (#not-eq? @illegal "url"))
((keyframes_statement (at_keyword) @illegal) (#not-match? @illegal "keyframes$"))

; Conditions.
((selector_query) @illegal (#not-match? @illegal "^selector\\("))
(binary_query (_) (_) @illegal (#not-match? @illegal "^(\\(|selector\\()"))
((feature_query) @illegal (#match? @illegal ":\\s*\\)$"))
((feature_query) @illegal (#not-inside? @illegal "supports_statement" "block")
 (#not-match? @illegal ":\\s*([-\\w.]+|[0-9]+\\s*/\\s*[0-9]+)\\s*\\)$"))

; Selectors.
((string_value) @illegal (#inside? @illegal "selectors selector_query scope_statement" "attribute_selector block"))
(attribute_selector (string_value) @illegal . "[")
(rule_set (block) @nested)
((selectors) @illegal (#match? @illegal "(^|,)\\s*[>~+]") (#not-inside? @illegal "nested"))
([(selectors) (selector_query)] @illegal (#match? @illegal "[>~+]\\s*[>~+]|[.#:|]\\s|\\s\\||\\(\\s*[,)]"))
((selector_query) @illegal (#match? @illegal "^selector\\(\\s*[>~+]"))
((scope_statement) @illegal
 (#match? @illegal "^[^{]*([>~+]\\s*[>~+]|[.#:|]\\s|\\s\\||\\(\\s*[,)>~+]|::)"))
((namespace_selector) @illegal (#not-match? @illegal "^([\\w-]+|\\*)?\\|([\\w-]+|\\*)$"))
(pseudo_class_selector (class_name) @_name (arguments) @illegal
 (#not-any-of? @_name "not" "is" "where" "has" "nth-child" "nth-last-child" "nth-of-type" "lang"))
(pseudo_class_selector (class_name) @_name (arguments) @illegal
 (#match? @_name "^nth-") (#not-match? @illegal "^\\(\\s*(even|odd|[-+0-9nN ]+)\\s*(\\)$|of\\s)"))
(pseudo_class_selector (class_name) @_name (arguments) @illegal
 (#eq? @_name "lang") (#not-match? @illegal "^\\(\\s*[a-z]+\\s*\\)$"))
(pseudo_class_selector (class_name) @_name (arguments) @illegal
 (#any-of? @_name "not" "is" "where") (#match? @illegal "[(,]\\s*[>~+]"))
((pseudo_class_selector) @illegal (#match? @illegal ":(not|is|where|has|nth-[a-z-]+|lang)$"))
((pseudo_class_selector) @illegal (#match? @illegal "\\sof\\s+[>~+]"))

; Values. Arithmetic needs a math function, and spaces around + and -.
(call_expression (function_name) @_name (#any-of? @_name "calc" "min" "max" "clamp")) @math
([(parenthesized_value) (binary_expression ["+" "-" "*"])] @illegal
 (#not-inside? @illegal "math" "call_expression"))
((call_expression) @illegal (#marked? @illegal "math") (#match? @illegal "[\\w%)]\\s+[-+]?[\\w.]"))
([(string_value) (color_value) (grid_value)] @illegal
 (#inside? @illegal "math binary_expression" "call_expression"))
((call_expression) @illegal (#match? @illegal "^[\\w-]+\\s|[(,]\\s*[,)]|;"))
((plain_value) @illegal (#not-match? @illegal "^[-\\pL\\w]+$")
 (#not-inside? @illegal "arguments") (#not-match? @illegal "^[uU]\\+"))
(call_expression (function_name) @_name (arguments (plain_value) @illegal)
 (#not-eq? @_name "url") (#not-match? @illegal "^[-\\pL\\w]+$"))
(declaration (property_name) @_name (#match? @_name "^grid(-template.*)?$")) @grid
((grid_value) @illegal (#not-inside? @illegal "grid" "call_expression"))
((plain_value) @illegal (#match? @illegal "[./]") (#inside? @illegal "math" "call_expression"))
((grid_value) @illegal (#not-match? @illegal "^\\[\\s*[a-z][\\w-]*\\s*\\]$"))
((declaration) @illegal (#match? @illegal ",\\s*!|!important\\s*[^\\s;]"))
