#!/usr/bin/env bash
# Chooses the mode, and names the folders and the cache entry.
# shellcheck source=deploy/action/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

[[ $RUNNER_OS == Linux ]] || fail "fuzzd runs on Linux, and not on $RUNNER_OS"

mode=$INPUT_MODE
if [[ -z $mode ]]; then
  case $GITHUB_EVENT_NAME in
    pull_request | merge_group | push) mode=pull-request ;;
    pull_request_target)
      fail "pull_request_target checks out the base, and holds secrets; use pull_request"
      ;;
    *) mode=nightly ;;
  esac
fi
[[ $mode == pull-request || $mode == nightly ]] ||
  fail "mode is '$mode'; it must be pull-request or nightly"

name=${INPUT_NAME:-default}
name=${name//[^A-Za-z0-9_.-]/_}
# A gate reports only what is new, so under the nights' category it would close their alerts.
category=fuzzd/$name/$mode/
work=$(mktemp -d "$RUNNER_TEMP/fuzzd-XXXXXX")
state=$work/state
# The cache only restores an entry to the path that it was saved from.
[[ $mode != nightly ]] || state=$RUNNER_TEMP/fuzzd-state-$name

set_output mode "$mode"
set_output work "$work"
set_output state "$state"
set_output sarif "$work/fuzzd.sarif"
set_output junit "$work/fuzzd.xml"
set_output category "$category"
# An entry cannot be changed, so each night saves a new one and restores the latest.
set_output key "$category$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT"
