#!/bin/sh
# The build's check of includes passes those that point down, and names all others.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
check() { cmake -DROOT="$work" -P "$root/cmake/Rooms.cmake"; }
refused() {
  mkdir -p "$work/$(dirname "$1")"
  printf '#include "%s"\n' "$2" >"$work/$1"
  if check 2>"$work/log"; then exit 1; fi
  grep -q "$1" "$work/log"
  rm "$work/$1"
}

mkdir -p "$work/src/sand/heat"
printf '#include <vector>\n#include "core/text.hpp"\n#include "sand/cells/grid.hpp"\n' >"$work/src/sand/heat/good.cpp"
check

refused src/sand/heat/up.hpp sand/world/world.hpp
refused src/sand/heat/across.hpp sand/motion/walk.hpp
refused src/sand/heat/round.hpp core/../io/files/files.hpp
refused src/solvers/dfsph/gpu.cpp gpu/gpu.hpp
refused src/sand/attic/new.cpp core/text.hpp
