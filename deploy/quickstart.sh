#!/usr/bin/env bash
# Builds fuzzd, sweeps two real formatters for a minute, and replays a bug that it found.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

# Exit status 1 means that there are findings, which is what this script hopes for.
fuzzctl() {
  local status=0
  printf '\n$ build/bin/fuzzctl %s\n' "$*" >&2
  build/bin/fuzzctl "$@" || status=$?
  ((status <= 1)) || return "$status"
}

deploy/setup.sh
for target in clang-format prettier; do
  # A sweep yields to other work, so on a busy machine it may not get going in half a minute.
  fuzzctl run --target "$target" --for 30s || fuzzctl run --target "$target" --for 3m
done
fuzzctl findings --limit 15

listing=$(fuzzctl findings --json)
first=$(python3 -c 'import json, sys
shrunk = [finding["id"] for finding in json.load(sys.stdin)["findings"] if finding["shrunk"]]
print(*shrunk[:1])' <<<"$listing")
if [[ -n $first ]]; then
  fuzzctl repro "$first"
else
  printf '\nNothing was found in this time. Another run goes on from where this one stopped.\n'
fi

cat <<EOF

What to try next, in $PWD:
  build/bin/fuzzctl repro ${first:-ID} --minimal
      print a finding's smallest input
  build/bin/fuzzctl run --target prettier --for 10m PATH
      sweep with your own code as the seeds
  build/bin/fuzzctl run --language c -- COMMAND...
      sweep any formatter that reads standard input

To see the findings on the dashboard, run this and open http://127.0.0.1:8471
  build/bin/fuzzd
EOF
