#!/usr/bin/env bash
# Simple commands, lists and pipelines.
echo one   two;echo three ;
LANG=C TZ=UTC date
printf '%s\n' first \
    second \
  third
true && echo yes || echo no
true &&
  echo after ||
  echo other
true \
  && echo before \
  || { echo failed; false; }
echo b a | tr ' ' '\n'|sort |& cat
echo text |
  # keep the first line
  head -n 1 |
  wc -c
echo text \
  | cat
! false
sleep 0 & wait
time sleep 0
printf '%s %s %s\n' "a fairly long argument" "another long argument" "the last"
