#!/usr/bin/env bash
# Installs what is missing on Debian 12, and builds build/bin/fuzzctl and build/bin/fuzzd.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

usage() {
  echo "usage: deploy/setup.sh [--tests] [--lint] [--deb] [--archive]"
  echo "  --tests    also install what the tests need, and build them"
  echo "  --lint     the same, and install the linters"
  echo "  --deb      also build the Debian package, as build/fuzzd_*.deb"
  echo "  --archive  also build the relocatable archive, as build/fuzzd-linux-*.tar.gz"
  echo "--lint and --archive need micromamba, for conda-forge's actionlint and Node."
}

fail() {
  echo "setup: $*" >&2
  exit 2
}

on_path() {
  command -v "$1" >/dev/null
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif on_path sudo; then
    sudo "$@"
  else
    fail "sudo is missing; run this as root, then try again: $*"
  fi
}

install_debian_packages() {
  local package missing=()
  if ! on_path dpkg-query; then
    echo "setup: this is not Debian, so install the equivalents of these yourself: $*" >&2
    return
  fi
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "setup: installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# A copy of the lock file inside node_modules records what was installed.
install_npm_packages() {
  local lock=$1/package-lock.json installed=$1/node_modules/.installed-lock.json
  cmp -s "$lock" "$installed" && return
  (cd "$1" && npm ci --include=dev --include=optional --no-audit --no-fund)
  mkdir -p "$1/node_modules"
  cp "$lock" "$installed"
}

# A usable build folder keeps its generator and settings. One that was moved, or whose first
# configuration failed, starts afresh.
configure() {
  if [[ -f build/build.ninja || -f build/Makefile ]] &&
    [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' build/CMakeCache.txt) -ef . ]]; then
    cmake -B build --log-level=WARNING "$@"
  else
    cmake -B build --log-level=WARNING --fresh -G Ninja "$@"
  fi
}

tests=false
lint=false
deb=false
archive=false
for argument in "$@"; do
  case $argument in
    --tests) tests=true ;;
    --lint) tests=true lint=true ;;
    --deb) deb=true ;;
    --archive) archive=true ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "unknown option $argument" ;;
  esac
done
if $lint || $archive; then
  on_path micromamba ||
    fail "micromamba is not on PATH. --lint and --archive fetch programs from conda-forge with it"
fi

packages=(
  g++ cmake ninja-build pkg-config ccache ca-certificates python3 clang-format git
  libabsl-dev libarchive-dev libcli11-dev libcpp-httplib-dev libcurl4-openssl-dev libfmt-dev
  libgit2-dev libre2-dev libsqlite3-dev libsqlitecpp-dev libssl-dev libtomlplusplus-dev
  libxxhash-dev nlohmann-json3-dev libcmark-gfm-dev libcmark-gfm-extensions-dev
  libpugixml-dev libutf8proc-dev libfyaml-dev libnats-dev libcereal-dev zlib1g-dev
)
npm_folders=(. web)
options=()
targets=(fuzzctl fuzzd fuzzd_harness grammars)
on_path node || packages+=(nodejs)
on_path npm || packages+=(npm)
if $tests; then
  packages+=(libgtest-dev libgmock-dev librapidcheck-dev)
  packages+=(python3-jsonschema python3-prometheus-client python3-xmlrunner python3-yaml)
  packages+=(clang-format-14 clang-format-19 black shfmt lua5.4 curl)
  packages+=(uncrustify gdc default-jdk-headless)
  packages+=(clang-19 libclang-rt-19-dev llvm-19)
  packages+=(chromium systemd nats-server iproute2 openssl)
  on_path gofmt || packages+=(golang-go)
  # A rustup proxy is on PATH even when its component is not installed.
  rustfmt --version &>/dev/null || packages+=(rustfmt-web)
  rustc --version &>/dev/null || packages+=(rustc-web)
  cargo --version &>/dev/null || packages+=(cargo-web)
  npm_folders+=(tests/releases tests/browser)
  options+=(-DFUZZD_TESTS=ON)
  targets=(all)
fi
if $tests || $deb; then
  packages+=(dpkg-dev file)
fi
if $archive; then
  packages+=(patchelf)
fi
if $lint; then
  packages+=(clang-format-19 clang-tidy-22 shellcheck flake8 mypy)
  npm_folders+=(.ci)
fi

install_debian_packages "${packages[@]}"
for folder in "${npm_folders[@]}"; do
  install_npm_packages "$folder"
done
configure "${options[@]}"
if $lint && [[ ! -x build/actionlint/bin/actionlint ]]; then
  micromamba create --quiet --yes --prefix "$PWD/build/actionlint" --override-channels \
    --channel conda-forge actionlint=1.7.12
fi
cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${targets[@]}"
if $deb; then
  umask 022 # It decides who can read the installed folders.
  cpack --config build/CPackConfig.cmake
fi
if $archive; then
  deploy/archive.sh build
fi
