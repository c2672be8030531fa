; Any text is Markdown. These rules keep out what a page would not show.

; Only the first definition of a label counts.
(link_reference_definition (link_label) @once)

; A footnote to which nothing refers. The grammar does not know footnotes.
((document) @illegal
 (#match? @illegal "\\[\\^[^\\]]+\\]:") (#not-match? @illegal "\\[\\^[^\\]]+\\]([^:]|$)"))
