#!/usr/bin/env bash
# Packs a finished build, its libraries and Node as fuzzd-linux-ARCH.tar.gz. It compiles nothing.
#   deploy/archive.sh [BUILD-FOLDER [OUTPUT-FOLDER]]
set -euo pipefail
shopt -s inherit_errexit
build=$(readlink -f "${1:-$(dirname "${BASH_SOURCE[0]}")/../build}")
output=$(readlink -f "${2:-$build}")

# docs/install.md promises this one.
oldest_glibc=2.34
# Debian 12's Node is too old for the parsers. Its libarchive and libstdc++ need glibc 2.36, so
# wherever these packages bring a library, it takes the place of Debian's.
conda_packages=('nodejs=22' 'libarchive=3.*=lgpl*')
# These only work with the loader that came with them.
glibc='^(lib(c|m|dl|rt|pthread|util|resolv)\.so|ld-)'

fail() {
  echo "archive: $*" >&2
  exit 2
}

command -v micromamba >/dev/null ||
  fail "micromamba is not on PATH. It fetches Node from conda-forge; install it, and try again"
command -v patchelf >/dev/null || fail "patchelf is missing; run deploy/setup.sh --archive"
[[ -x $build/bin/fuzzctl ]] || fail "$build holds no build; run deploy/setup.sh --archive"

umask 022
scratch=$(mktemp -d -t fuzzd-archive-XXXXXX)
trap 'rm -rf "$scratch"' EXIT
conda=$scratch/conda
tree=$scratch/opt/fuzzd
libraries=$tree/lib/fuzzd
licences=$tree/share/doc/fuzzd/licences
node=$tree/share/fuzzd/node_modules/.bin/node
linked=("$tree/bin/fuzzctl" "$tree/bin/fuzzd" "$tree/lib/libfuzzd_harness.so" "$node")

# Prints the path of each library that the files load, but for glibc's.
libraries_of() {
  local listing
  listing=$(LD_LIBRARY_PATH=$conda/lib ldd "$@")
  ! grep 'not found' <<<"$listing" >&2 || fail "a library is missing"
  sed -n 's/^\t.* => \(.*\) (0x.*/\1/p' <<<"$listing" |
    GLIBC=$glibc awk -F/ '$NF !~ ENVIRON["GLIBC"] && !seen[$NF]++'
}

# Copies the licence of the package that a file is from, and prints where its source is.
credit_debian() {
  local package
  package=$(dpkg-query --search "*/$(readlink -f "$1" | cut -d/ -f4-)" | sed 's/:.*//;q')
  install -D -m 644 -t "$licences/$package" "/usr/share/doc/$package/copyright"
  dpkg-query --show --showformat 'Debian ${source:Package} ${source:Version}' "$package"
}

credit_conda() {
  python3 - "$conda" "$(readlink -f "$1")" "$licences" <<'PYTHON'
import json, pathlib, shutil, sys
prefix, file, licences = (pathlib.Path(word).resolve() for word in sys.argv[1:])
records = (json.loads(path.read_text()) for path in prefix.glob("conda-meta/*.json"))
[record] = (one for one in records if str(file.relative_to(prefix)) in one["files"])
package = pathlib.Path(record["extracted_package_dir"])
texts = [path for folder in ("info/licenses", "share/licenses")
         for path in (package / folder).rglob("*") if path.is_file()]
if not texts:
    sys.exit(f"archive: the package {record['name']} has no licence file")
(licences / record["name"]).mkdir(exist_ok=True)
for text in texts:
    shutil.copyfile(text, licences / record["name"] / text.name)
print("conda-forge {name} {version} {build} ({license})".format(**record))
PYTHON
}

credit() {
  local origin
  if [[ $1 == "$conda"/* ]]; then origin=$(credit_conda "$1"); else origin=$(credit_debian "$1"); fi
  echo "${1##*/}: $origin" >>"$licences/SOURCES"
}

# Unlike a RUNPATH, an RPATH wins over the user's LD_LIBRARY_PATH, which may hold older libraries.
# Unlike that variable, it is not passed on to formatters.
point_at_libraries() {
  patchelf --force-rpath --set-rpath "\$ORIGIN/$(realpath --relative-to="${1%/*}" "$libraries")" "$1"
}

# OpenSSL reads its config from PREFIX/ssl. That has to be Debian's place for it, and not a scratch
# folder that anyone could make on a user's machine.
micromamba create --quiet --yes --prefix "$conda" --relocate-prefix /usr/lib \
  --override-channels --channel conda-forge "${conda_packages[@]}" >/dev/null

# Only the systemd units name the prefix.
DESTDIR=$scratch cmake --install "$build" --prefix /opt/fuzzd --strip >/dev/null
install -D "$conda/bin/node" "$node"
credit "$conda/bin/node"

mkdir "$libraries"
needed=$(libraries_of "${linked[@]}")
while read -r library; do
  copy=$libraries/${library##*/}
  install -m 644 "$library" "$copy"
  # Debian's are stripped already.
  [[ $library != "$conda"/* ]] || strip --strip-unneeded "$copy"
  point_at_libraries "$copy"
  credit "$library"
done <<<"$needed"
for file in "${linked[@]}"; do
  point_at_libraries "$file"
done
# Debian's copyright files and some npm packages only name these.
cp -rL /usr/share/common-licenses "$licences"
sort -o "$licences/SOURCES" "$licences/SOURCES"

# The fork server is loaded into other people's programs, so it must bring none of our libraries.
extra=$(libraries_of "$tree/share/fuzzd/fork_server.so" "$tree"/share/fuzzd/grammars/*.so)
[[ -z $extra ]] || fail "the fork server or a grammar needs more than glibc: $extra"
needs=$(objdump --private-headers "${linked[@]}" "$libraries"/* "$tree"/share/fuzzd/{,grammars/}*.so |
  sed -n 's/^ .* GLIBC_\([0-9.]*\)$/\1/p' | sort --version-sort | tail -n 1)
printf '%s\n' "$needs" "$oldest_glibc" | sort --version-sort --check=quiet ||
  fail "this build needs glibc $needs, and the archive is to run on $oldest_glibc; build on Debian 12"

name=fuzzd-linux-$(uname -m).tar.gz
tar --create --gzip --file "$scratch/$name" --directory "$scratch/opt" --sort=name \
  --owner=0 --group=0 --numeric-owner fuzzd
mv "$scratch/$name" "$output/$name"
(cd "$output" && sha256sum "$name" >"$name.sha256")
echo "archive: wrote $output/$name, for glibc $needs or later"
