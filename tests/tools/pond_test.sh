#!/bin/sh
# pond_test.sh PROGRAM COMMAND...
#
# The command runs examples/c. It must give the program's hashes, and each must open the other's saves.
set -eu
program=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
fail() { echo "failed: $*" >&2 && exit 1; }
hash() { "$program" run "$@" --json | sed -n 's/.*"hash": *"\([0-9a-f]*\)".*/\1/p'; }

"$@" | grep -q '^at x = 320, with 4800 cells of water' || fail "the pond keeps its water"
for run in volcano:ticks:30 playground:seconds:0.05; do
  scene=${run%%:*} amount=${run##*:} length=${run#*:}
  length="--${length%:*}=$amount"
  [ "$scene" = volcano ] || length="$length --backend=cpu"
  # shellcheck disable=SC2086 # Several words.
  first=$(hash "$scene" $length -o program.alv)
  [ "$("$@" "$scene" "$amount" c.alv | tr -d '\r')" = "${first:?}" ] || fail "$scene has the program's hash"
  # shellcheck disable=SC2086
  second=$(hash c.alv $length)
  [ "$("$@" program.alv "$amount" | tr -d '\r')" = "${second:?}" ] || fail "the saves of $scene cross"
done
if "$@" nothing.alv 1 2>log; then fail "a missing file is an error"; fi
grep -q '^error 2: .*nothing.alv' log || fail "it has its code and its message"
echo "C: the same as the program"
