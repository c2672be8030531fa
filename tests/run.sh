#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest: tests/run.sh -R Label
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

deploy/setup.sh --tests
exec ctest --test-dir build -j "$(nproc)" --output-on-failure --no-tests=error "$@"
