# Builds and checks every archive. A tag such as v0.1.0 also drafts a release that holds them.
# docs/install.md says which of these builds have been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Linux (${{ matrix.part }})
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { part: tests, command: .ci/run }
          - { part: library, command: ./dev test library }
          - { part: cross, command: ./dev test cross }
          - { part: package, command: ./dev test package }
    steps:
      - uses: actions/checkout@v4
      - name: Let bubblewrap make its sandbox
        if: matrix.part == 'package'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        if: matrix.part == 'package'
        with:
          name: linux-and-web
          path: build/package/alluvium-*
          if-no-files-found: error

  app:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: macOS, runner: macos-15, linker_flags: "" }
          # Clang takes GCC's options, and links with the libraries that Microsoft's compiler built.
          - { name: Windows, runner: windows-2022, linker_flags: --rtlib=compiler-rt }
    steps:
      - uses: actions/checkout@v4
      - name: Leave out the packages that are for Linux, or for lint
        run: |
          mkdir build
          grep -vE -- '- (wayland|mesa-lavapipe|libgl-devel|ccache|clang|clang-tools|shellcheck|meshio)=' \
            environment.yml >build/environment.yml
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-file: build/environment.yml
          create-args: ${{ runner.os == 'Windows' && 'clangxx=22 compiler-rt=22 lld=22' || '' }}
          init-shell: bash
      - name: Build, test and pack
        shell: bash -leo pipefail {0}
        env:
          LINKER_FLAGS: ${{ matrix.linker_flags }}
        run: |
          prefix=$(python -c 'import sys, pathlib; print(pathlib.Path(sys.prefix).as_posix())')
          cmake -B build/release -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=clang++ \
            -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_OSX_DEPLOYMENT_TARGET=14 \
            "-DCMAKE_PREFIX_PATH=$prefix/Library;$prefix" "-DCMAKE_EXE_LINKER_FLAGS=$LINKER_FLAGS"
          cmake --build build/release --target alluvium core_tests sand_tests library_tests
          for suite in core sand library; do "build/release/bin/${suite}_tests" --gtest_brief=1; done
          python -B packaging/archive.py app "$prefix"
      - name: Run the archive outside the environment
        run: |
          mkdir build/unpacked
          cd build/unpacked
          cmake -E tar xf ../package/alluvium-*
          cd alluvium-*
          bin/alluvium run volcano --ticks 100 -o sand.png
          bin/alluvium run dam-break --seconds 0.05 --backend cpu -o fluid.alv
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: build/package/alluvium-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Check that the tag is the program's version
        run: test -f "alluvium-${GITHUB_REF_NAME#v}-web.tar.gz"
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum alluvium-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Alluvium ${GITHUB_REF_NAME#v}" \
            alluvium-* SHA256SUMS
