#!/usr/bin/env bash
# Checks the archive in a root that has the oldest glibc that it promises, a static shell, and no
# other library. It runs there as nobody, read-only, from a path with a space, through a link.
# It needs root and micromamba. Run `deploy/setup.sh --archive` first.
#   tests/archive_root.sh [ARCHIVE]
set -euo pipefail
archive=${1:+$(readlink -f "$1")}
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
archive=${archive:-$PWD/build/fuzzd-linux-$(uname -m).tar.gz}
glibc=$(sed -n 's/^oldest_glibc=//p' deploy/archive.sh)

if ((EUID != 0)) || ! command -v micromamba >/dev/null; then
  echo "archive_root: this needs root, and micromamba on PATH" >&2
  exit 2
fi
(cd "${archive%/*}" && sha256sum --check --quiet "$archive.sha256")

umask 022
scratch=$(mktemp -d -t fuzzd-archive-root-XXXXXX)
trap 'rm -rf --one-file-system "$scratch"' EXIT
chmod 755 "$scratch"
root=$scratch/root
prefix="/opt/my tools/fuzzd"
mkdir -p "$root"/{bin,dev,etc,lib64,proc,tmp,usr/bin,work} "$root${prefix%/*}"

micromamba create --quiet --yes --prefix "$scratch/glibc" --override-channels --channel conda-forge \
  "sysroot_$(uname -m | sed 's/x86_//;s/^/linux-/')=$glibc" >/dev/null
sysroot=$(echo "$scratch"/glibc/*/sysroot)
cp -L "$sysroot"/lib64/{ld-linux*,lib{c,m,dl,rt,pthread,util,resolv}.so.?} "$root/lib64"
ln -s lib64 "$root/lib"
ln -s /proc/self/fd "$root/dev/fd"
ln -s fd/0 "$root/dev/stdin"
sed '1s|.*|#!/bin/bash|' /usr/bin/ldd >"$root/usr/bin/ldd"
chmod 755 "$root/usr/bin/ldd"

(cd "$scratch" && apt-get download -qq -o APT::Sandbox::User=root bash-static busybox-static)
for package in "$scratch"/*.deb; do
  dpkg-deb --extract "$package" "$root"
done
mv "$root/bin/bash-static" "$root/bin/bash"
for program in cat env grep mkdir sed sleep wget; do
  ln -s busybox "$root/bin/$program"
done
ln -s /bin/env "$root/usr/bin/env"

tar --extract --file "$archive" --directory "$root${prefix%/*}"
ln -s "$prefix"/bin/{fuzzctl,fuzzd} "$root/usr/bin"
cp build/bin/fuzzctl "$root/bin/unpacked"
cp -r node_modules/prettier "$root/opt"
cp tests/archive_checks.sh "$root/checks.sh"
chown 65534:65534 "$root/work"
chmod 1777 "$root/tmp"

# The mounts, the network and the server end with their namespaces.
unshare --mount --pid --net --fork --kill-child bash -s "$root" "$prefix" <<'INSIDE'
set -e
root=$1 prefix=$2
"$root/bin/busybox" ip link set lo up
mount -t proc proc "$root/proc"
for device in null urandom; do
  touch "$root/dev/$device"
  mount --bind "/dev/$device" "$root/dev/$device"
done
mount --bind -o ro "$root$prefix" "$root$prefix"
chroot --userspec 65534:65534 --groups 65534 "$root" \
  /bin/env -i HOME=/work PATH=/usr/bin:/bin bash /checks.sh "$prefix" </dev/null
INSIDE
