; The rules for `<T>a`, which TSX does not have.

(type_assertion (_) @operand @tight .)

; extends: typescript/common

((type_assertion) @illegal (#marked? @illegal "head"))
(binary_expression left: (type_assertion) operator: "**") @illegal
(type_assertion (type_arguments "," @illegal))
(type_assertion (arrow_function) @illegal)
