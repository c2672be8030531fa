single: 'plain enough'
double: "plain enough"
apostrophe: 'it''s here'
speech: 'she said "go"'
both: "it's \"here\""
backslash: 'C:\temp'
escapes: "tab\t, line\n, \x41, \u00e9"
'quoted key': "true"
"1": '# no comment'
folded: 'one
  two

  three'
joined: "no space\
  \ but this one"
wide: "a quoted text with so many words in it that it runs well past the margin of an ordinary page"
