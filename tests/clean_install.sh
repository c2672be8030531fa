#!/usr/bin/env bash
# Builds the last commit in a fresh clone, installs it to a prefix, packs the Debian package and
# deletes the clone. Then it tests both as a user who is not root. It is a whole build, so
# tests/run.sh leaves it out. Run `deploy/setup.sh --tests` first.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

umask 022
scratch=$(mktemp -d -t fuzzd-clean-XXXXXX)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"

git clone --quiet "file://$PWD" "$scratch/clone"
"$scratch/clone/deploy/setup.sh" --deb
cmake --install "$scratch/clone/build" --prefix "$scratch/my prefix" >/dev/null
mv "$scratch"/clone/build/fuzzd_*.deb "$scratch/fuzzd.deb"
rm -rf "$scratch/clone"

FUZZD_PREFIX="$scratch/my prefix" FUZZD_DEB=$scratch/fuzzd.deb \
  python3 -B tests/cli/install_test.py --verbose
