#!/usr/bin/env bash
# Parses the commands between backticks, which bash itself parses only when they run.
# Printing the script first drops its comments, where a backtick is only text.
set -o pipefail

bash --pretty-print -O extglob "$1" | perl -0ne '
  while (/\\.|\x27[^\x27]*\x27|`((?:[^`\\]|\\.)*)`/gs) {
    next unless defined $1;
    system("bash", "-O", "extglob", "-n", "-c", "--", $1 =~ s/\\([\\\$`])/$1/gr) == 0 or exit 1;
  }'
