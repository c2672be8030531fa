#!/usr/bin/env bash
# Runs the README's two commands on a clone of the last commit, in a minimal Debian 12 root, so that
# no install step can stay hidden. It needs root and debootstrap. Only the compiler cache and any
# extra certificates for npm come from this machine.
set -euo pipefail
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."

root=$(mktemp -d -t fuzzd-root-XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase bookworm "$root" >/dev/null
git clone --quiet "file://$PWD" "$root/srv/fuzzd"
cp /etc/hosts "$root/etc/hosts"

environment=(HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin CCACHE_DIR=/var/cache/ccache)
if [[ -n ${NODE_EXTRA_CA_CERTS:-} ]]; then
  cp "$NODE_EXTRA_CA_CERTS" "$root/etc/extra-ca.pem"
  environment+=(NODE_EXTRA_CA_CERTS=/etc/extra-ca.pem)
fi
cache=$(ccache --get-config cache_dir)
mkdir -p "$cache" "$root/var/cache/ccache"
# No package may start its service.
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
chmod 755 "$root/usr/sbin/policy-rc.d"

# The mounts and processes end with their namespaces, before the root is deleted. Packages' install
# scripts see none of this machine's processes or devices.
unshare --mount --pid --fork --kill-child bash -s "$root" "$cache" "${environment[@]}" <<'INSIDE'
set -e
root=$1 cache=$2
shift 2
mount --bind "$root" "$root"
mount -t proc proc "$root/proc"
mount -t sysfs -o ro sysfs "$root/sys"
mount -t devpts -o newinstance,ptmxmode=0666 devpts "$root/dev/pts"
mount -t tmpfs tmpfs "$root/dev/shm"
mount --bind "$cache" "$root/var/cache/ccache"
chroot "$root" env -i -C /srv/fuzzd "$@" sh -ec 'deploy/quickstart.sh; tests/run.sh' </dev/null
INSIDE
