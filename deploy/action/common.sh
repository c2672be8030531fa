# shellcheck shell=bash
# What the steps of action.yml share.
set -euo pipefail

fail() {
  local message=${1//%/%25}
  echo "::error title=fuzzd::${message//$'\n'/%0A}"
  printf '### fuzzd could not run\n\n%s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  exit 2
}

set_output() {
  [[ $2 != *$'\n'* ]] || fail "$1 must be one line"
  echo "$1=$2" >>"$GITHUB_OUTPUT"
}

# split ARRAY TEXT: quotes and backslashes group words, and nothing is expanded.
split() {
  xargs true <<<"$2" || fail "a quote is not closed in: $2"
  mapfile -d '' "$1" < <(xargs --no-run-if-empty printf '%s\0' <<<"$2")
}
