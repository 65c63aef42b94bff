#!/bin/sh
# Builds and runs the examples outside the tree, as a user of the library would.
#
#   examples_test.sh installed BUILD        against an install of that build
#   examples_test.sh fetched [OPTION]...    with FetchContent, from a repository of the working tree
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "failed: $*" >&2 && exit 1; }

# build EXAMPLE [OPTION]...
build() {
  example=$1
  shift
  cp -R "$root/examples/$example" "$work/$example"
  cmake -S "$work/$example" -B "$work/$example/build" -G Ninja -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
    "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Wshadow" "$@"
  cmake --build "$work/$example/build"
}

check_headless() {
  "$work/headless/build/headless" >"$work/out"
  cat "$work/out"
  grep -q '^[1-9][0-9]* cells of slime' "$work/out" || fail "slime is poured"
  grep -q '^after 0.4 s the water has reached 1\.' "$work/out" || fail "the dam breaks"
  if ldd "$work/headless/build/headless" | grep -vE 'lib(c|m|stdc\+\+|gcc_s|pthread)\.so|linux'; then
    fail "the library needs only the C++ runtime"
  fi
}

installed() {
  cmake --install "$1" --prefix "$work/staged"
  mv "$work/staged" "$work/a prefix"
  if grep -rF -e "$root" -e "$work" --include='*.cmake' "$work/a prefix"; then fail "an install can move"; fi
  build headless "-DCMAKE_PREFIX_PATH=$work/a prefix"
  check_headless
  build sdl3 "-DCMAKE_PREFIX_PATH=$work/a prefix"
  hash=$("$1/bin/alluvium" run volcano --ticks 10 --json | sed -n 's/.*"hash": *"0*\([0-9a-f]*\)".*/\1/p')
  [ "$(SDL_VIDEO_DRIVER=dummy "$work/sdl3/build/game" 10)" = "10 ticks, hash $hash" ] ||
    fail "the game computes what the program does"

  build cave "-DCMAKE_PREFIX_PATH=$work/a prefix"
  SDL_VIDEO_DRIVER=dummy "$work/cave/build/cave" 1500 | tee "$work/out"
  grep -qE '^went ([6-9][0-9]{2}|[0-9]{4}) cells, dug [1-9][0-9]*, and heard [1-9][0-9]* blasts and [1-9]' "$work/out" ||
    fail "one can walk, swim, dig and bomb through the cave"

  build c "-DCMAKE_PREFIX_PATH=$work/a prefix" "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Wpedantic"
  sh "$root/tests/tools/pond_test.sh" "$1/bin/alluvium" "$work/c/build/pond"
}

fetched() {
  sh "$root/tests/tools/as_repository.sh" "$work/alluvium.git"
  set -- "-DALLUVIUM_GIT=file://$work/alluvium.git" "$@"
  build headless "$@"
  check_headless
  [ -z "$(find "$work/headless/build" -name CTestTestfile.cmake)" ] || fail "it brings no tests"
  cmake --install "$work/headless/build" --prefix "$work/prefix"
  [ ! -e "$work/prefix" ] || fail "it adds nothing to its parent's install"
}

case ${1:-} in
  installed | fetched) "$@" ;;
  *) fail "give 'installed' or 'fetched'" ;;
esac
