; What tree-sitter-toml accepts and `tomllib` does not.

; A key or table is defined once, so no two paths start with the same name. Arrays of tables are
; the exception, as `[[a]]` may be repeated.
[(pair . (bare_key) @fresh) (table . (bare_key) @fresh) (dotted_key . (bare_key) @fresh)]
(table_array_element . (bare_key) @illegal (#among? @illegal "fresh"))
(quoted_key) @once
