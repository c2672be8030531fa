; What tree-sitter-bash accepts and `bash -n` does not.

; Reserved words and operators are not commands.
((command . (command_name) @prefix . [(word) (subshell)] @after) @prefixed
 (#any-of? @prefix "time" "coproc")
 (#not-match? @after "^([!{\\[]|(case|coproc|do|done|el..|esac|fi|for|function|if|in|select|then|until|while)$)"))
((command_name) @illegal
 (#not-marked? @illegal "prefix")
 (#any-of? @illegal "!" "[[" "]]" "{" "}" "case" "coproc" "do" "done" "elif" "else" "esac" "fi" "for"
  "function" "if" "in" "select" "then" "time" "until" "while"))
((command_name) @illegal (#match? @illegal "^[][{}](\\s|$)"))
((command (subshell) @illegal) @command (#not-marked? @command "prefixed"))
(function_definition body: (test_command "[") @illegal)
((function_definition name: (_) @illegal) (#not-match? @illegal "^[\\pL_][\\pL\\w:.-]*$"))
((function_definition) @illegal
 (#match? @illegal "^(case|coproc|do|done|elif|else|esac|fi|for|function|if|in|select|then|time|until|while)\\s*\\("))
((for_statement variable: (_) @illegal) (#not-match? @illegal "^[A-Za-z_]\\w*$"))
((variable_assignment name: (variable_name) @illegal) (#not-match? @illegal "^[A-Za-z_]\\w*$"))
(pipeline (_) (negated_command) @illegal)
((pipeline (_) (_) @illegal) (#match? @illegal "^!"))

; No body is empty.
((do_group) @illegal (#match? @illegal "^do\\s*done$"))
((compound_statement) @illegal (#match? @illegal "^\\{\\s*\\}$|^\\{\\S"))
((if_statement) @illegal (#match? @illegal "\\bthen\\s+(fi|elif|else)\\b"))
((elif_clause) @illegal (#match? @illegal "\\bthen\\s*$"))
((else_clause) @illegal (#match? @illegal "^else\\s*$"))

; Each terminator has its place.
(case_item termination: ";;" @ends)
(case_item ";;" @ends . )
(";;" @illegal (#not-marked? @illegal "ends"))
(case_item ";;" ";;" @illegal)
[(for_statement "&" @illegal) (c_style_for_statement "&" @illegal) (case_statement ["&" ";" ";;"] @illegal)]
((c_style_for_statement) @illegal (#not-match? @illegal "^for\\s*\\(\\([^;\n]*;[^;\n]*;[^;\n]*\\)\\)"))
((case_statement (case_item) @illegal . (case_item)) (#not-match? @illegal ";[;&]\\s*$"))
((program) @illegal (#match? @illegal "(?m)(\\A|[^\\\\]\n)\\s*([;|]($|[^;&])|&($|[^>]))"))
(case_item value: (_) @illegal (#match? @illegal "^[^\"'`$<>]*\\s"))
((program) @illegal (#match? @illegal "\\b(case|in)[$\"'`]"))

; Extended patterns need `shopt -s extglob`, except in `[[ ]]`.
((extglob_pattern) @illegal (#match? @illegal "[()]") (#not-inside? @illegal "test_command"))

; A test holds words, test operators and logic, and no arithmetic. `[` is a plain command.
(test_command "[[") @double
(test_command "[") @single
([(ternary_expression) (postfix_expression)] @illegal
 (#inside? @illegal "test_command" "arithmetic_expansion"))
((parenthesized_expression) @illegal (#inside? @illegal "single" "arithmetic_expansion"))
(binary_expression operator: _ @illegal
 (#inside? @illegal "test_command" "arithmetic_expansion")
 (#not-any-of? @illegal "-a" "-o")
 (#not-match? @illegal "^(==?|!=|=~|<|>|&&|\\|\\||-(eq|ne|[lg][te]|[no]t|ef))$"))
(unary_expression operator: _ @illegal
 (#inside? @illegal "test_command" "arithmetic_expansion")
 (#not-match? @illegal "^(!|-[a-hknoprstuvwxzGLNORS])$"))
(binary_expression operator: _ @illegal
 (#any-of? @illegal "-a" "-o") (#not-inside? @illegal "single" "double"))
(binary_expression operator: ["&&" "||"]) @logic
(unary_expression operator: "!") @logic
(binary_expression left: (unary_expression operator: "!") @negated)
([(binary_expression [(binary_expression) (unary_expression) (parenthesized_expression)] @illegal)
  (unary_expression [(binary_expression) (unary_expression) (parenthesized_expression)] @illegal)] @outer
 (#inside? @outer "double" "arithmetic_expansion") (#not-marked? @outer "logic")
 (#not-marked? @illegal "negated"))
((test_command) @illegal (#match? @illegal "^\\[\\[?[^\\s\\[]|[^\\s\\]]\\]\\]?$"))
(test_command (redirected_statement) @illegal)

; Arrays are assigned, and do not nest. A compound command takes no words after its redirection.
((array) @illegal (#inside? @illegal "expansion"))
(variable_assignment name: (subscript) value: (array) @illegal)
((variable_assignment value: (_)) @illegal
 (#match? @illegal "^[^=]*(\\s\\+?=|=\\s)") (#not-inside? @illegal "c_style_for_statement" "do_group"))
(redirected_statement body: (command) (file_redirect) @simple)
((file_redirect destination: (_) destination: (_) @illegal) @redirect (#not-marked? @redirect "simple"))
((file_redirect destination: (_)) @illegal (#match? @illegal "^\\d*[<>]&-"))

; A here-document ends at its own word, alone on a line.
((heredoc_redirect) @illegal (#not-match? @illegal "\n[\\pL\\w!$-]+$|(?s)^<<-.*\n\t*\\w+$"))
([(command_substitution) (process_substitution)] @one-line (#not-match? @one-line "\n\\s*\\)$"))
((heredoc_redirect) @illegal (#inside? @illegal "one-line heredoc_redirect"))
((heredoc_redirect (heredoc_start) @start (heredoc_end) @end) @illegal
 (#match? @start "^\\w+$") (#not-eq? @start @end))
((heredoc_redirect) @illegal (#not-match? @illegal "^\\d*<<-?\\s*\\S+( [|&>][\\w |&>./-]*)?( +#.*)?\n"))
((program) @illegal (#match? @illegal "(?m)^\t*[A-Z]{3,}[ ;)]|^\t* +[A-Z]{3,}$"))
((program) @illegal (#match? @illegal "(?m)<<(?s:.*)(^\t*[A-Z][ ;)&|`]|^\t* +[A-Z]$)"))

; A word holds no blank, and lines and brackets end where they should.
([(translated_string) (simple_expansion)] @illegal (#match? @illegal "^\\$\\s"))
((program) @illegal (#match? @illegal "\\$ +[\"\\w]|\\$\\$\\("))
((brace_expression) @illegal (#match? @illegal "\\s"))
((case_item) @illegal (#match? @illegal "^[^)]*[^)\\\\]\n|\\|\\s*\n"))
((test_command) @illegal (#match? @illegal "[^&|\\\\]\n"))
((array (_) @illegal) (#match? @illegal "^\\[") (#not-match? @illegal "^\\[[^][]+\\]="))
((do_group) @illegal (#not-match? @illegal "[;&\n]\\s*done$"))
(c_style_for_statement body: (compound_statement "((") @illegal)

; Backticks do not nest without backslashes.
((command_substitution) @illegal (#match? @illegal "(?s)^\\$?`.*`.*`$"))

; Arithmetic is parsed only when it runs. It assigns only to variables.
(binary_expression left: (_) @target
 operator: ["=" "+=" "-=" "*=" "/=" "%=" "<<=" ">>=" "&=" "^=" "|="]
 (#not-inside? @target "test_command" "arithmetic_expansion"))
(unary_expression operator: ["++" "--"] (_) @target)
(postfix_expression . (_) @target)
([(binary_expression (_) @illegal) (unary_expression (_) @illegal) (postfix_expression (_) @illegal)]
 (#marked? @illegal "target") (#not-marked? @illegal "variable_name word subscript"))
; The grammar takes a malformed number, such as `0x`, for a name.
([(binary_expression (_) @illegal) (unary_expression (_) @illegal) (postfix_expression (_) @illegal)]
 (#marked? @illegal "target") (#match? @illegal "^\\d"))
(binary_expression operator: "**=" @illegal)
((binary_expression operator: "=~") @illegal (#not-inside? @illegal "double" "arithmetic_expansion"))

; No array goes into a command's environment, and `let` needs arguments.
(command (variable_assignment [(subscript) (array)]) @illegal)
(command name: (_) @illegal !argument (#eq? @illegal "let"))
((command) @illegal (#match? @illegal "^let\\s") (#not-match? @illegal "^let( +(\\w+([-+*/%=]+\\w+)*(\\+\\+|--)?|\"[^\"]+\"|'[^']+'))+$"))

; A subscript is a key or arithmetic, a declaration names variables, and a bracket is no word.
((subscript) @illegal (#not-match? @illegal
 "^\\w+\\[(\"[^\"]*\"|'[^']*'|[@*]|-?(\\$?\\w+|\\$\\{#?\\w+(\\[@\\])?\\})( ?[-+*/%] ?\\$?\\w+)*)\\]$"))
((variable_assignment) @illegal (#match? @illegal "^\\w+\\[[^\\]]*\\]\\+?=[^\"'$`(\\s]*\\s"))
((declaration_command (_) @illegal) (#not-match? @illegal "^([A-Za-z_\"$]|[-+]\\w+$|--$)"))
((declaration_command (_) @illegal) (#match? @illegal "^\\w+[-.]"))
((word) @illegal (#any-of? @illegal "{" "}" "[" "]") (#not-inside? @illegal "concatenation"))

; `bash -n` does not look into an expansion.
((program) @illegal (#match? @illegal "\\$\\{\\d+\\.\\.|\\$\\(\\(\\s*,"))
((expansion) @illegal (#match? @illegal "^\\$\\{[#!]?\\s*\\}$") (#not-any-of? @illegal "${#}" "${!}"))
; The first `}` ends it, though the grammar pairs braces in a pattern.
((expansion) @illegal (#match? @illegal "^\\$\\{\\w+//?([^/]*[^/$\\\\])?\\{"))

; Two opening parentheses that touch start arithmetic. Bash falls back to a subshell if that fails.
([(subshell) (command_substitution) (process_substitution)] @illegal (#match? @illegal "^[$<>]?\\(\\("))
((negated_command) @illegal (#match? @illegal "^!\\s*\\n"))
