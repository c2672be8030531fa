; Any text is Markdown. These keep written programs to what its parsers read alike.

; Only the first definition of a label counts, so a second would be dead text.
(link_reference_definition (link_label) @once)

; Front matter comes first, and no list or quote holds it.
[(minus_metadata) (plus_metadata)] @once
