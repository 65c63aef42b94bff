# shellcheck shell=sh
# Builds, checks and times the Python and npm packages. Sourced by ./dev.

npm_package=${root:?}/build/npm/alluvium

# One of the tools that apps/web installs, from the checkout's root.
node_tool() {
  tool=${web:?}/node_modules/.bin/$1
  shift
  (cd "$root" && PATH=${node_folder:?}:$PATH exec "$tool" "$@")
}

build_npm_package() {
  build wasm engines
  rm -rf "$npm_package"
  node_tool tsc -p bindings/npm
  cp "$root/build/wasm/bin/engines.js" "$root/build/wasm/bin/engines.wasm" "$root/bindings/npm/src/engines.d.ts" \
    "$root/bindings/npm/package.json" "$npm_package"
}

bench_library() {
  enter_web_environment
  build release library_bench
  build release alluvium_python
  build_npm_package
  PATH=$PATH:$node_folder PYTHONPATH=$root/build/release/python \
    python -B "$root/bindings/bench/run.py" "$root/build/release/bin/library_bench" "$npm_package"
}

# The older scripts of packaging/ and tests/ have no annotations, and are not among these.
python_sources='bindings tests/bindings examples/notebook'
script_sources='bindings/npm bindings/bench examples/page'

# shellcheck disable=SC2086 # Several words.
lint_bindings() {
  ruff check --quiet $python_sources
  ruff format --quiet --check $python_sources
  MYPYPATH=bindings/python mypy --no-error-summary --native-parser --python-executable "$ALLUVIUM_ENV/bin/python" \
    bindings/python/alluvium bindings/bench/run.py
  node_tool prettier --log-level=warn --print-width 100 --check $script_sources
  node_tool tsc -p bindings/npm --noEmit
  node_tool eslint --config apps/web/eslint.config.js bindings/npm bindings/bench
  clang-tidy --quiet --config-file=.clang-tidy examples/c/main.c -- -std=c99 -Iinclude
  # Embind needs WebAssembly's own standard library.
  (cd "$root" && configure wasm)
  clang-tidy --quiet --config-file=.clang-tidy bindings/npm/module.cpp -- -std=c++20 --target=wasm32-unknown-emscripten \
    "--sysroot=${EMSCRIPTEN_ROOT:?}/cache/sysroot" -Xclang -iwithsysroot/include/compat -I. -Iinclude -Isrc \
    "-idirafter$ALLUVIUM_ENV/include" -DFMT_HEADER_ONLY
}

# shellcheck disable=SC2086 # Several words.
format_bindings() {
  enter_release_tools
  ruff check --quiet --select I --fix $python_sources
  ruff format --quiet $python_sources
  node_tool prettier --log-level=warn --print-width 100 --write $script_sources
}
