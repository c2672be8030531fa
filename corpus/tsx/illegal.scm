; TypeScript's rules, and those of JSX.

; extends: typescript/common
; extends: tsx/common

; `<T>() => a` opens an element. Only a comma, a constraint or a default tells the two apart.
(arrow_function type_parameters: (_) @illegal (#not-match? @illegal ",|=|\\bextends\\b"))
