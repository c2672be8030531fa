#!/usr/bin/env bash
# Runs fuzzctl, and ends with its status.
# shellcheck source=deploy/action/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

declare -a args paths command
split args "$INPUT_ARGS"
split paths "$INPUT_PATHS"
split command "$INPUT_COMMAND"

run=(run --state "$STATE" --sarif "$SARIF" --junit "$JUNIT")
[[ -z $INPUT_CONFIG ]] || run+=("--config=$INPUT_CONFIG")
[[ -z $INPUT_TARGET ]] || run+=("--target=$INPUT_TARGET")
[[ -z $INPUT_EXE ]] || run+=("--exe=$INPUT_EXE")
if [[ $MODE == nightly ]]; then
  run+=("--for=${INPUT_FOR:-1h}")
else
  run+=("--for=${INPUT_FOR:-5m}" "--seed=$INPUT_SEED" "--against=$AGAINST" --only-new --pass-unchanged)
fi
run+=("${paths[@]}" "${args[@]}")
((${#command[@]} == 0)) || run+=(-- "${command[@]}")

# The runner would take a line of a finding, such as Lua's `::error::`, for a command.
token=$(</proc/sys/kernel/random/uuid)
echo "::stop-commands::$token"

# A cancelled job signals only this script. The state is saved next, so fuzzctl has to end first.
"$FUZZCTL" "${run[@]}" &
sweep=$!
trap 'kill "$sweep" 2>/dev/null || true' INT TERM
status=0
wait "$sweep" || status=$?
while kill -0 "$sweep" 2>/dev/null; do
  wait "$sweep" || true
done
((status <= 1)) || status=2

echo "::$token::"
set_output status "$status"
exit "$status"
