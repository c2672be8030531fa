#!/usr/bin/env bash
# Fetches the archive, checks it, and unpacks it.
# shellcheck source=deploy/action/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

download() {
  command -v curl >/dev/null || fail "curl is missing; install it, or give a path as 'archive'"
  curl --fail --silent --show-error --location --retry 3 --output "$2" "$1" ||
    fail "cannot download $1; give the path or URL of an archive as 'archive'"
}

archive=$INPUT_ARCHIVE
if [[ -z $archive ]]; then
  repository=$ACTION_REPOSITORY
  # Within another composite action, the context may name that one. The runner's folder is right.
  [[ ! $GITHUB_ACTION_PATH =~ /_actions/([^/]+/[^/]+)/ ]] || repository=${BASH_REMATCH[1]}
  [[ -n $repository ]] || fail "a local copy of the action has no release; give 'archive'"
  # The action's ref may be a commit or a moving tag, which has no release of its own.
  version=$(sed -n 's/^project(fuzzd VERSION \([0-9.]*\).*/\1/p' "$GITHUB_ACTION_PATH/CMakeLists.txt")
  archive=$GITHUB_SERVER_URL/$repository/releases/download/v$version/fuzzd-linux-$(uname -m).tar.gz
fi

file=$archive
if [[ $archive == http://* || $archive == https://* ]]; then
  file=$WORK/fuzzd.tar.gz
  download "$archive" "$file"
  [[ -n $INPUT_SHA256 ]] || download "$archive.sha256" "$file.sha256"
fi
[[ -f $file ]] || fail "cannot find the archive $file"

# Only a local file can be without a checksum.
if [[ -n $INPUT_SHA256 || -f $file.sha256 ]]; then
  wanted=${INPUT_SHA256:-$(head -c 64 "$file.sha256")}
  actual=$(sha256sum <"$file" | head -c 64)
  [[ $actual == "${wanted,,}" ]] || fail "the checksum of $archive is $actual, and not $wanted"
fi

tar --extract --gzip --no-same-owner --directory "$WORK" <"$file" || fail "cannot unpack $archive"
"$WORK/fuzzd/bin/fuzzctl" --version ||
  fail "fuzzd does not start here; it needs glibc 2.34 or later, as in Ubuntu 22.04 or Debian 12"
set_output fuzzctl "$WORK/fuzzd/bin/fuzzctl"
echo "$WORK/fuzzd/bin" >>"$GITHUB_PATH"
