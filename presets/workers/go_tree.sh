#!/usr/bin/env bash
# Starts the worker in go_tree/, and compiles it first if the cache does not have it.
#   go_tree.sh [TARGET [ARGUMENT...]]
set -euo pipefail
sources=("$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")"/go_tree/*.go)

# The user's settings are for their own projects, and could cross-compile or fetch a toolchain.
unset GOROOT GOOS GOARCH GOFLAGS GOEXPERIMENT GOTMPDIR
export GOENV=off GOTOOLCHAIN=local GO111MODULE=off GOWORK=off CGO_ENABLED=0

# Prints "VERSION PATH" for the go on PATH and the one beside the target, newest first.
toolchains() {
  local go candidates=("$(command -v go)")
  [[ ${1-} != */* || ${1%/*}/go -ef ${candidates[0]} ]] || candidates+=("${1%/*}/go")
  for go in "${candidates[@]}"; do
    if [[ -f $go && $("$go" version 2>/dev/null) =~ go([0-9]+\.[^ ]+) ]]; then
      echo "${BASH_REMATCH[1]} $go"
    fi
  done | sort --stable --key=1,1Vr
}

# build GO FOLDER: one start compiles while the others wait. Go's own cache outlives a start that
# is cut short, so the next one goes on from there.
build() (
  flock 9 || exit
  [[ ! -x $2/go_tree ]] || exit 0
  mkdir -p "$2/work" &&
    GOCACHE=$2/work/cache GOPATH=$2/work/path GOTMPDIR=$2/work \
      "$1" build -p 4 -o "$2/work/go_tree" "${sources[@]}" &&
    mv "$2/work/go_tree" "$2/go_tree" && rm -rf "$2/work"
) 9>"$2/lock" </dev/null >&2

caches=()
[[ ${XDG_CACHE_HOME-} != /* ]] || caches+=("$XDG_CACHE_HOME")
[[ ${HOME-} != /* ]] || caches+=("$HOME/.cache")
caches+=("$PWD/.cache")

mapfile -t found < <(toolchains "${1-}")
for toolchain in "${found[@]}"; do
  key=$(cat - "${sources[@]}" <<<"$toolchain $MACHTYPE" | sha256sum)
  for cache in "${caches[@]}"; do
    folder=$cache/fuzzd/go_tree-${key:0:24}
    if [[ ! -x $folder/go_tree ]]; then
      mkdir -p "$folder" 2>/dev/null || continue
      build "${toolchain#* }" "$folder" || continue
    fi
    # More threads, or more frequent collections, would only add to the cost of a request.
    [[ ! -x $folder/go_tree ]] || GOMAXPROCS=1 GOGC=400 exec "$folder/go_tree"
  done
done
echo "cannot find a go that compiles ${sources[0]%/*}" >&2
exit 1
