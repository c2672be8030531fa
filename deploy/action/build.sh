#!/usr/bin/env bash
# Builds the formatter and, for a pull request, the base that it is compared with.
# shellcheck source=deploy/action/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

# In a container, the checkout belongs to another user.
git() {
  command git -c safe.directory="$PWD" "$@"
}

# build FOLDER WHAT
build() {
  [[ -n $INPUT_BUILD ]] || return 0
  echo "::group::Build $2"
  local status=0
  (cd "$1" && GITHUB_WORKSPACE=$1 bash -e -o pipefail -c "$INPUT_BUILD") || status=$?
  echo "::endgroup::"
  ((status == 0)) || fail "the build of $2 ended with status $status"
}

base_commit() {
  local parents
  # Unlike HEAD^, this works in a shallow clone.
  mapfile -t parents < <(git cat-file commit HEAD | sed -n '/^$/q;s/^parent //p')
  if [[ -n $INPUT_BASE ]]; then
    echo "$INPUT_BASE"
  elif [[ $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
    # It is GitHub's trial merge. The event's base may be older than the one that was merged.
    echo "${parents[0]-}"
  elif [[ $EVENT_BASE == *[^0]* ]]; then
    echo "$EVENT_BASE"
  else
    echo "${parents[0]-}" # Such as the first push of a branch.
  fi
}

check_out_base() {
  local commit depth=()
  git rev-parse HEAD >/dev/null || fail "git finds no checkout; install it, and use actions/checkout"
  commit=$(base_commit)
  [[ -n $commit ]] || fail "there is no commit to compare with; give 'base' or 'against'"
  if ! git rev-parse --quiet --verify --end-of-options "$commit^{commit}" >/dev/null; then
    [[ $(git rev-parse --is-shallow-repository) == false ]] || depth=(--depth=1)
    git fetch --quiet --no-tags "${depth[@]}" --end-of-options origin "$commit" ||
      fail "cannot fetch the base $commit; give actions/checkout 'fetch-depth: 0'"
    commit=FETCH_HEAD
  fi
  git worktree prune # A runner that keeps its checkout still lists the bases of earlier jobs.
  git worktree add --detach "$1" "$commit" || fail "cannot check out the base"
  if git submodule status | grep '^[^-]' >/dev/null; then
    git -C "$1" submodule update --init --recursive || fail "cannot check out the base's submodules"
  fi
}

if [[ $MODE == nightly || -n $INPUT_AGAINST ]]; then
  build "$PWD" "this commit"
  set_output against "$INPUT_AGAINST"
  exit
fi

candidates=("$INPUT_EXE")
[[ -n $INPUT_EXE ]] || split candidates "$INPUT_COMMAND"
((${#candidates[@]} > 0)) ||
  fail "to find the base's build, give the formatter's path as 'exe', or that build as 'against'"

# It lies outside the checkout, so that neither build finds the other's packages. It is built first,
# so that whatever a build installs elsewhere is this commit's in the end.
base=$WORK/base
check_out_base "$base"
build "$base" "the base"
build "$PWD" "this commit"

# The second word is the script in `node fmt.js`.
for word in "${candidates[@]:0:2}"; do
  [[ -f $word ]] || continue
  exe=$(realpath --no-symlinks --relative-base=. -- "$word")
  [[ $exe != /* ]] || continue
  [[ -f $base/$exe ]] || fail "the base has no $exe; give its build as 'against'"
  [[ ! $base/$exe -ef $exe ]] || fail "both builds' $exe are one file; build within the checkout"
  set_output against "$base/$exe"
  exit
done
fail "'${candidates[0]}' is no file of the checkout; give the formatter's path there as 'exe'"
