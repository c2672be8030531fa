#!/usr/bin/env bash
# Prints a script as bash has parsed it. What its printer copies as written is tidied here:
# backticks, blanks in arithmetic, and the semicolons and line breaks around commands.
# A here-document without its end is only a warning to bash, and an error here.
set -o pipefail
LC_ALL=C bash --pretty-print -O extglob "$1" 2>&1 | perl -0pe '
  die $& if /^.*(warning: here-document|: line \d+: (syntax error|unexpected)).*\n/m;
  s/\A\s+//;
  s/;\s*\)/)/g;
  s/(?<!\$)`\s*([^`]*?)[\s;]*`/\$($1)/g;
  s/(?=\(\()(\((?:[^()]++|(?1))*\))/$& =~ s{\s+}{}gr/ge;
  s/;?\n\s*|; +/\n/g'
