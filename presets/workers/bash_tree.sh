#!/usr/bin/env bash
# Prints a script as bash has parsed it. What its printer copies as written is tidied here:
# backticks, blanks in arithmetic, and the semicolons and line breaks around commands.
set -o pipefail
bash --pretty-print -O extglob "$1" | perl -0pe '
  s/\A\s+//;
  s/;\s*\)/)/g;
  s/(?<!\$)`\s*([^`]*?)[\s;]*`/\$($1)/g;
  s/(?=\(\()(\((?:[^()]++|(?1))*\))/$& =~ s{\s+}{}gr/ge;
  s/;?\n\s*|; +/\n/g'
