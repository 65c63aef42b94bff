#!/bin/sh
# wheel_test.sh WHEEL CACHE
#
# The wheel, and then a git URL of the working tree, each go into an environment that has NumPy alone.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
fail() { echo "failed: $*" >&2 && exit 1; }
hash() { "$root/build/release/bin/alluvium" run "$@" --json | sed -n 's/.*"hash": *"\([0-9a-f]*\)".*/\1/p'; }
expected="$(hash volcano --ticks 30) $(hash playground --seconds 0.05 --backend cpu)"

# check NAME SOURCE
check() {
  python -m venv --without-pip "$1"
  packages=$(echo "$work/$1"/lib/python3.*/site-packages | cut -d ' ' -f 1)
  python -m pip install --quiet --no-index --no-deps --no-build-isolation --no-compile --target "$packages" "$2"
  ln -s "$(python -c 'import numpy; print(numpy.__path__[0])')" "$packages/numpy"
  got=$(env -i "$1/bin/python" -B -c '
import alluvium
sand, fluid = alluvium.load("volcano"), alluvium.load("playground")
sand.step(30)
fluid.step(0.05)
assert sand.cells.ndim == 2 and fluid.positions.shape[1] == 3
print(alluvium.load(sand.save()).hash, fluid.hash)')
  [ "$got" = "$expected" ] || fail "the $1 gives '$got', and not '$expected'"
  [ -f "$packages/alluvium/py.typed" ] || fail "the $1 is typed"
}

check wheel "$1"
if grep -rlF -e "$root" -e "$2" "$packages/alluvium"; then fail "no file names this machine's folders"; fi
if ldd "$packages"/alluvium/*.so | grep -vE 'lib(c|m|pthread|dl)\.so|linux'; then fail "it needs only the C library"; fi
[ -d "$packages/alluvium/licences/nanobind" ] || fail "it has the licences"

sh "$root/tests/tools/as_repository.sh" "$work/alluvium.git"
check clone "git+file://$work/alluvium.git"
echo "package: the wheel and a git URL install"
