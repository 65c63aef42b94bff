#!/bin/sh
# The build's check of includes passes those that point down, and names one that points up.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
check() { cmake -DFOLDER="$work" "-DALLOWED=sand|core" -P "$root/cmake/CheckIncludes.cmake"; }

printf '#include <vector>\n#include "core/text.hpp"\n' >"$work/good.cpp"
check

printf '#include "io/files.hpp"\n' >"$work/bad.hpp"
if check 2>"$work/log"; then exit 1; fi
grep -q bad.hpp "$work/log"
