; What the grammar lets pass and Sass does not.

; extends: css/common

(postcss_statement) @illegal

; Where a statement may stand.
[(rule_set) (mixin_statement) (include_statement) (keyframe_block) (at_rule)] @styles
[(if_statement) (each_statement) (for_statement) (while_statement)] @control
((declaration) @illegal (#not-match? @illegal "^[\\w.]*\\$") (#not-inside? @illegal "styles"))
((declaration) @illegal (#not-match? @illegal "^[\\w.]*\\$") (#inside? @illegal "function_statement"))
([(rule_set) (include_statement) (extend_statement) (at_root_statement) (media_statement)
  (supports_statement) (keyframes_statement) (at_rule)] @illegal
 (#inside? @illegal "function_statement"))
((return_statement) @illegal (#not-inside? @illegal "function_statement"))
((extend_statement) @illegal (#not-inside? @illegal "rule_set mixin_statement"))
([(mixin_statement) (function_statement) (import_statement) (charset_statement) (namespace_statement)] @illegal
 (#inside? @illegal "block"))
(stylesheet (_) @_before [(use_statement) (forward_statement)] @illegal
 (#not-match? @_before "^(@use|@forward|@charset|\\$|/)"))

; Preludes.
([(use_statement) (forward_statement)] @illegal (#not-match? @illegal "^@\\w+\\s+[\"'][a-z][\\w:/-]*[\"']\\s*;"))
((at_rule) @illegal (#not-match? @illegal "^@(font-face\\s*\\{|content\\s*;|layer\\s+[a-z]+\\s*[{;])"))
((at_rule) @illegal (#match? @illegal "^@content") (#not-inside? @illegal "mixin_statement"))
((extend_statement) @illegal (#not-match? @illegal "^@extend\\s+[.]?[a-z][\\w-]*\\s*;"))
((at_root_statement) @illegal (#not-match? @illegal "^@at-root\\s+[a-z][\\w-]*\\s*\\{"))
(parameter . (variable) @fresh)
(argument name: (variable) @fresh)
(parameter . (variable) @illegal (#match? @illegal "\\."))
(arguments (argument name: (_)) (argument !name) @illegal)

; Conditions.
(binary_query (_) (_) @illegal (#not-match? @illegal "^(\\(|selector\\(|#\\{)"))

; Selectors.
((string_value) @illegal (#inside? @illegal "selectors selector_query" "attribute_selector interpolation block"))
([(selectors) (selector_query)] @illegal (#match? @illegal "[>~+]\\s*[>~+]|[.#:|%]\\s|\\s\\||\\(\\s*[,)]|[\\w\\])*&]&"))
((namespace_selector) @illegal (#not-match? @illegal "^([\\w-]+|\\*)\\|([\\w-]+|\\*)$"))
(pseudo_class_selector (class_name) @_name (arguments) @illegal
 (#not-any-of? @_name "not" "is" "where" "has" "nth-child"))
(pseudo_class_selector (class_name) @_name (arguments) @illegal
 (#eq? @_name "nth-child") (#not-match? @illegal "^\\(\\s*(even|odd|[-+0-9nN ]+)\\s*\\)$"))

; Values.
((call_expression) @illegal (#match? @illegal "^[\\w.-]+\\s|[(,]\\s*,|;"))
((plain_value) @illegal (#not-match? @illegal "^[-\\pL\\w]+$") (#not-inside? @illegal "arguments"))
