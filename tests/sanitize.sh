#!/usr/bin/env bash
# Builds with sanitizers in build-KIND, runs the tests, and fails on any report.
#   tests/sanitize.sh address|thread [CTEST-ARGUMENT...]
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

kind=${1:-}
case $kind in
  # Those that are left out load fuzzd's code into programs without a sanitizer's runtime.
  address) sanitizers=address,undefined targets=(all) tests=(-E 'cli\.(install|libfuzzer)') ;;
  thread)
    sanitizers=thread targets=(fuzzctl fuzzd planted)
    tests=(-R 'cli\.(daemon|fleet|resume|server|truth|webhook)')
    ;;
  *) echo "usage: tests/sanitize.sh address|thread [CTEST-ARGUMENT...]" >&2 && exit 2 ;;
esac
shift
build=$PWD/build-$kind

deploy/setup.sh --tests
cmake -B "$build" -G Ninja --log-level=WARNING -DFUZZD_TESTS=ON -DFUZZD_SANITIZE="$sanitizers" \
  -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19
cmake --build "$build" --parallel "$(nproc)" --target "${targets[@]}"

# Many tests kill a program, or expect it to fail, so its exit status would not show a report.
rm -rf "$build/reports" && mkdir "$build/reports"
options="log_path='$build/reports/report'"
status=0
ASAN_OPTIONS=$options UBSAN_OPTIONS=$options:print_stacktrace=1 \
  TSAN_OPTIONS="$options:suppressions='$PWD/tests/tsan.supp'" \
  ctest --test-dir "$build" -j "$(nproc)" --output-on-failure --no-tests=error "${tests[@]}" "$@" ||
  status=$?
for report in "$build"/reports/*; do
  [[ ! -f $report ]] || { cat "$report" && status=1; }
done
exit $status
