#!/bin/sh
# cross_test.sh [windows|arm64|x86|sources]...
#
# Builds the engines for other machines, and holds their results to the golden hash and to the
# native program's. `./dev test cross` runs it, inside the environment.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
native=$root/build/release/bin/alluvium
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "failed: $*" >&2 && exit 1; }
field() { sed -n "s/.*\"$1\": *\"\\([^\"]*\\)\".*/\\1/p"; }

# The environment's other headers are for this machine, so only these are shown.
build() {
  folder=$root/build/$1
  mkdir -p "$folder/include"
  for headers in hwy glm toml++ fmt utf8; do ln -sfn "$ALLUVIUM_ENV/include/$headers" "$folder/include/$headers"; done
  cmake -S "$root/tests/cross" -B "$folder" -G Ninja --toolchain "$root/cmake/toolchains/$1.cmake" \
    --log-level=WARNING -Wno-deprecated -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON -DCMAKE_DISABLE_FIND_PACKAGE_tomlplusplus=ON \
    "-DFETCHCONTENT_SOURCE_DIR_ALLUVIUM_HWY=$folder/include" "-DFETCHCONTENT_SOURCE_DIR_ALLUVIUM_GLM=$folder/include" \
    "-DFETCHCONTENT_SOURCE_DIR_ALLUVIUM_TOMLPLUSPLUS=$folder" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON \
    "-DFETCHCONTENT_SOURCE_DIR_ALLUVIUM_FMT=$folder" "-Dutf8cpp_INCLUDE_DIR=$folder/include"
  cmake --build "$folder" --parallel "$(nproc)"
}

# same SCENE SIMD: `run` must use that instruction set, and get the native program's hash.
same() {
  if [ "$("$native" info "$1" --json | field kind)" = sand ]; then
    count=120 length=--ticks=120
  else
    count=500 length='--seconds=0.5 --backend=cpu'
  fi
  # shellcheck disable=SC2086 # Several words.
  expected="$("$native" run "$1" $length --json 2>/dev/null | field hash) $2"
  got=$(run alluvium-headless "$1" $count "$2" | tr -d '\r')
  [ "$got" = "$expected" ] || fail "$1 gives '$got', and not '$expected'"
  echo "same as native: $got ${1##*/}"
}

# check SAND FLUID: the best instruction sets that the machine should have for them.
check() {
  run engine_tests --gtest_brief=1 '--gtest_filter=-*SleepingChanges*:*GoldenHash*'
  run engine_tests '--gtest_filter=*GoldenHash*' | tee "$work/log"
  grep -q 'PASSED.* 1 test' "$work/log" || fail "the golden hash holds"
  run library_tests --gtest_brief=1
  run alluvium-headless volcano 0 | grep -q " $1" || fail "it chooses $1"
  for scene in volcano water-works powder-keg harbour; do same $scene "$1"; done

  # Small, so that they get far: a splash, a jet, a drain, and a tank that rocks.
  for solver in dfsph relaxed mpm; do
    scene="$work/дюна 砂 $solver.toml"
    { echo "solver = '$solver'" && cat "$root/tests/cross/splash.toml"; } >"$scene"
    if [ $solver = mpm ]; then printf '[[grains]]\nsphere = [0.3, 0.2, 0.2, 0.15]\n' >>"$scene"; fi
    for simd in "$2" scalar; do same "$scene" "$simd"; done
  done
}

windows() {
  build windows
  export WINEPREFIX="$root/build/windows/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
  run() { program=$1 && shift && timeout 300 wine "$root/build/windows/bin/$program.exe" "$@"; }
  run windows_tests --gtest_brief=1
  WINEPATH=$root/build/windows/alluvium/bin sh "$root/tests/tools/pond_test.sh" "$native" \
    timeout 300 wine "$root/build/windows/bin/pond.exe"
  if x86_64-w64-mingw32-objdump -p "$root/build/windows/alluvium/bin/alluvium_c.dll" | grep -i 'DLL Name: *\(lib\|zlib\)'; then
    fail "the DLL needs only what Windows has"
  fi
  check "$("$native" run volcano --ticks 0 --json | field simd)" \
    "$("$native" run dam-break --seconds 0 --backend cpu --json | field simd)"
}

arm64() {
  build arm64
  run() { program=$1 && shift && timeout 600 qemu-aarch64 -cpu cortex-a53 "$root/build/arm64/bin/$program" "$@"; }
  check neon neon
}

# An older processor must be given no instruction that it lacks.
x86() {
  for pair in Nehalem:scalar Westmere:sse4 IvyBridge:sse4 Haswell:avx2; do
    qemu-x86_64 -cpu "${pair%:*}" "$native" run volcano --ticks 20 --json >"$work/log" 2>/dev/null
    [ "$(field simd <"$work/log")" = "${pair#*:}" ] || fail "$pair"
    [ "$(field hash <"$work/log")" = "$("$native" run volcano --ticks 20 --json | field hash)" ] || fail "$pair's hash"
    echo "same as native: $pair"
  done
}

# The rest of the app cannot be linked for Windows here, but its own code must compile.
sources() {
  mkdir "$work/include"
  for name in hwy glm toml++ fmt CLI nlohmann SDL3 assimp libexif webp webgpu; do
    [ ! -e "$ALLUVIUM_ENV/include/$name" ] || ln -s "$ALLUVIUM_ENV/include/$name" "$work/include/"
  done
  for file in "$ALLUVIUM_ENV"/include/im*.h "$ALLUVIUM_ENV"/include/png*.h "$ALLUVIUM_ENV"/include/j*.h \
    "$ALLUVIUM_ENV"/include/z*.h "$ALLUVIUM_ENV"/include/gif_lib.h "$ALLUVIUM_ENV"/include/w*gpu.h; do
    ln -s "$file" "$work/include/"
  done
  cd "$root"
  for layer in src/gpu 'src/solvers/gpu src/solvers/*/gpu' src/io src/render src/studio bench validation apps/desktop apps/cli; do
    echo "compiling $layer for Windows"
    # shellcheck disable=SC2086
    find $layer -name '*.cpp' ! -path '*/browser/*' | sort | sed 's/.*/#include "&"/' |
      x86_64-w64-mingw32-g++-posix -std=c++20 -fsyntax-only -DFMT_HEADER_ONLY -x c++ - -I. -Iinclude -Isrc -Iapps \
        -isystem "$work/include" '-DALLUVIUM_VERSION=""' '-DALLUVIUM_SOFTWARE_GPU_DRIVER=""'
  done
}

[ $# -gt 0 ] || set -- windows arm64 x86 sources
for part; do
  case $part in
    windows | arm64 | x86 | sources) "$part" ;;
    *) fail "there is no part '$part'" ;;
  esac
done
echo "cross: $* passed"
