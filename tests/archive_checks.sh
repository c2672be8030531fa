#!/usr/bin/env bash
# What tests/archive_root.sh runs inside its root.
#   archive_checks.sh PREFIX
set -euo pipefail
share=$1/share/fuzzd
cd /work

# expect STATUS COMMAND...: leaves what it printed in `said`.
expect() {
  local status=0
  "${@:2}" >said 2>&1 || status=$?
  ((status == $1)) || fail "${*:2} ended with $status, and not $1"
}

says() {
  grep -qE -- "$1" said || fail "this does not match $1"
}

fail() {
  cat said >&2
  echo "archive_root: $*" >&2
  exit 1
}

((EUID != 0)) || fail "this is root"
expect 127 unpacked --version
says 'error while loading shared libraries'
expect 127 node --version
expect 0 fuzzctl --version
echo "ok: $(cat said) starts on $(/lib64/libc.so.6 | sed 1q), and the bare build does not"

# The other languages need Python or their toolchain, or have no parser.
for language in bash css elm javascript less lua markdown scss toml tsx typescript yaml; do
  printf '[target.cat]\ncommand = ["cat"]\nreads = ["any"]\nlanguages = ["%s"]\n' "$language" >cat.toml
  expect 0 fuzzctl check --json -j 1 --config cat.toml "$share/corpus/$language/seeds"
  says '"validated": ?true'
  ! grep -qE '"validated": ?false' said || fail "a seed of $language was not validated"
  echo "ok: the parser of $language reads its seeds"
done

mkdir src
echo 'a { width: calc(1px + 2px); }' >src/a.css
expect 1 fuzzctl run -j 1 --lane corpus src -- sed 's/ + /+/'
expect 0 fuzzctl findings --json
says '"validated": ?true'
echo "ok: the parser confirms a planted bug"

printf 'function a() {\n  a;\n}\n' >a.js
PATH=$PATH:$share/node_modules/.bin \
  expect 1 fuzzctl run -j 1 --lane gaps --target prettier --exe /opt/prettier/bin/prettier.cjs a.js
says non-idempotent
echo "ok: prettier is swept on the bundled Node"

fuzzd --no-sweep --listen 127.0.0.1:8471 2>served &
for _ in {1..300}; do
  ! grep -q ' on http://' served || break
  sleep 0.1
done
expect 0 wget -qO- http://127.0.0.1:8471/
says '<title>fuzzd'
expect 0 wget -qO- http://127.0.0.1:8471/vendor/htm/preact/standalone.module.js
expect 0 wget -qO- http://127.0.0.1:8471/findings
says '"target": ?"prettier"'
kill $!
wait $!
echo "ok: the dashboard and /findings are served"
