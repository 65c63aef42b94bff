# shellcheck shell=sh
# Makes the archives, and the checks that are too long for every change. Sourced by ./dev.

enter_release_tools() {
  find_environment tools/release_tools.yml
  PATH=$PATH:${environment:?}/bin
}

package() {
  [ $# -gt 0 ] || set -- app web python npm
  for part; do
    case $part in
      app)
        enter_release_tools
        build release alluvium
        python -B "${root:?}/packaging/archive.py" app "$ALLUVIUM_ENV"
        ;;
      web)
        enter_web_environment
        build_site
        python -B "$root/packaging/archive.py" web "$ALLUVIUM_ENV" "$EMSCRIPTEN_ROOT"
        ;;
      python) locked "$root/build/wheel" python -B "$root/packaging/archive.py" python "$ALLUVIUM_ENV" ;;
      npm)
        enter_web_environment
        build_npm_package
        python -B "$root/packaging/archive.py" npm "$ALLUVIUM_ENV" "$EMSCRIPTEN_ROOT"
        ;;
      *) die "package takes 'app', 'web', 'python', 'npm' or nothing" ;;
    esac
  done
}

test_package() {
  need_system_packages bwrap:bubblewrap Xvfb:xvfb xdotool:xdotool mandoc:mandoc zsh:zsh fish:fish \
    desktop-file-validate:desktop-file-utils
  archive=$(package app)
  sh "$root/tests/package/app_test.sh" "$archive" "${cache:?}"
  archive=$(package web)
  sh "$root/tests/package/site_test.sh" "$archive" "$cache"
  archive=$(package python)
  sh "$root/tests/package/wheel_test.sh" "$archive" "$cache"
}

# As a game would get it: with the system's compiler and CMake, and nothing of our environment.
test_library() {
  need_system_packages /usr/bin/g++:g++ /usr/bin/cmake:cmake /usr/bin/ninja:ninja-build git:git
  PATH=/usr/bin:/bin sh "$root/tests/tools/examples_test.sh" fetched
}

test_cross() {
  need_system_packages x86_64-w64-mingw32-g++-posix:g++-mingw-w64-x86-64-posix wine:wine \
    aarch64-linux-gnu-g++:g++-aarch64-linux-gnu qemu-aarch64:qemu-user /usr/src/googletest:googletest \
    /usr/x86_64-w64-mingw32/lib/libz.a:libz-mingw-w64-dev
  build release alluvium
  sh "$root/tests/cross/cross_test.sh"
}
