; What tree-sitter-yaml accepts and YAML 1.2 does not.

; A mapping has each key once. Numbering all plain keys is simpler than telling mappings apart.
(block_mapping_pair key: (flow_node (plain_scalar) @fresh))
(flow_pair key: (flow_node (plain_scalar) @fresh))
(flow_mapping (flow_node (plain_scalar) @fresh))
[(block_mapping_pair key: (_) @key) (flow_pair key: (_) @key) (flow_mapping (flow_node) @key)]
((flow_node) @once (#marked? @once "key") (#not-match? @once "^[\\w<]"))
[(block_mapping (block_mapping_pair !key) (block_mapping_pair !key))
 (flow_mapping (flow_pair !key) (flow_pair !key))] @illegal

; A key without `?` is on one line.
(flow_sequence (flow_pair key: (_) @_key) @illegal (#match? @_key "\n") (#not-match? @illegal "^\\?\\s"))

; Within a block, the lines of a flow collection are indented. This sees only the first column.
([(flow_sequence) (flow_mapping)] @illegal (#inside? @illegal "block_node") (#match? @illegal "\n[^\\s#]"))

; An alias needs an anchor. That it comes first, and in the same document, is left to the parser.
(anchor_name) @anchored
((alias_name) @illegal (#not-among? @illegal "anchored"))

; A handle such as `!e!` needs a directive, and a document has one version.
(document (tag_directive)) @declaring
((tag) @illegal (#match? @illegal "^![\\w-]+!") (#not-inside? @illegal "declaring"))
(document (yaml_directive) (yaml_directive) @illegal)
(tag_directive (tag_handle) @once)
