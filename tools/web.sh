# shellcheck shell=sh
# Builds, serves and checks the browser app. Sourced by ./dev.

web=${root:?}/apps/web

# Adds Emscripten and Node.js to the native environment, whose headers and tools it uses too.
enter_web_environment() {
  find_environment apps/web/binaryen.yml
  export EM_BINARYEN_ROOT="${environment:?}"
  find_environment apps/web/environment.yml
  EMSCRIPTEN_ROOT=$(echo "$environment"/lib/emscripten-*)
  export EMSCRIPTEN_ROOT
  node_folder=$environment/bin
  locked "$root/build/npm" install_page_packages
}

install_page_packages() {
  stamp=$web/node_modules/.installed
  cmp -s "$web/package.json" "$stamp" && return
  npm install --no-audit --no-fund --loglevel=error >&2
  cp "$web/package.json" "$stamp"
}

npm() { (cd "$web" && PATH=$node_folder:$PATH exec "$node_folder/npm" "$@"); }

build_site() {
  build wasm single
  build wasm-threads threads
  locked "$root/build/web" npm run --silent build >&2
}

web() {
  enter_web_environment
  case ${1:-serve} in
    build) build_site ;;
    serve) build_site && npm run --silent serve ;;
    bench) build release alluvium && build_site && npm run --silent bench ;;
    *) die "web takes 'build', 'bench' or nothing" ;;
  esac
}

test_web() {
  enter_web_environment
  build release alluvium
  build release golden_worlds
  build_site
  archive=$(package npm)
  find_environment apps/web/firefox.yml
  ALLUVIUM_NPM_ARCHIVE=$archive ALLUVIUM_FIREFOX=$environment npm test --silent
}
