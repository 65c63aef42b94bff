#!/bin/sh
# site_test.sh ARCHIVE CACHE
#
# The archive is the site that `./dev test web` drives, with its licences.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "failed: $*" >&2 && exit 1; }

tar -xzf "$1" --strip-components=1 -C "$work"
diff -r -x LICENSE -x licences "$root/build/web/site" "$work" || fail "it holds the site"
if grep -rlF -e "$root" -e "$2" "$work"; then fail "no file names this machine's folders"; fi
for name in react scheduler emscripten libhwy; do
  [ -n "$(find "$work/licences/$name" -type f -size +0)" ] || fail "$name has its licence"
done
echo "package: the site is whole"
