#!/usr/bin/env bash
# Prints a script as bash has parsed it. Its printer copies backticks and `<((` as written, so
# these are respelled for a second parse. Tidied last are `$[a]`, blanks in subscripts and in what
# looks like arithmetic, the slash before an empty replacement, and the semicolons and line breaks
# around commands.
# A here-document without its end is only a warning to bash, and an error here.
set -o pipefail

reprint() {
  LC_ALL=C bash --pretty-print -O extglob "$1" 2>&1 | perl -0pe '
    die $& if /^.*(warning: here-document|: line \d+: (syntax error|unexpected)).*\n/m'
}

first=$(reprint "$1") || exit
respelled=$(perl -0pe '
  s{(?:(?<![\$\\])|(?<=\$\$))`((?:[^`\\]|\\.)*)`}{"\$( " . ($1 =~ s/\\([\\\$`])/$1/gr) . " )"}gse;
  s/([<>]\()\(/$1 (/g' <<<"$first")
# A backtick in quotes, or a comment within a pair, can spoil the respelling.
second=$(reprint /dev/stdin <<<"$respelled" 2>/dev/null) || second=$respelled
perl -0pe '
  s/\A\s+//;
  my $index = qr/(\[(?:[^][]++|(?-1))*\])/;
  s/\$$index/"\$((" . substr($1, 1, -1) . "))"/ge;
  s/\$\{[#!]?\w+$index|$index\+?=/$& =~ s{\s+}{}gr/ge;
  s/[\s;]*\)/)/g;
  s/\(\s+/(/g;
  s/(?=\(\()(\((?:[^()]++|(?1))*\))/$& =~ s{[\s;]+}{}gr/ge;
  s{(\$\{[^{}/]+//?[^{}/]+)/\}}{$1\}}g;
  s/ & / &\n/g;
  s/;?\n\s*|; +/\n/g' <<<"$second"
