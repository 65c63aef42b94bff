name: alluvium
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  # Lint
  - clang=22.1.5
  - clang-tools=22.1.0
  - shellcheck=0.11.0
  # Engines and files
  - libhwy=1.4.0
  - glm=1.0.3
  - tomlplusplus=3.3.0
  - fmt=12.2.0
  - utfcpp=4.09
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - libexif=0.6.26
  - libwebp=1.6.0
  - giflib=6.1.3
  - assimp=6.0.5
  - zlib=1.3.2
  # Command line
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  # Window
  - sdl3=3.4.12
  - wayland=1.26.0
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - mesa-lavapipe=26.2.3
  - imgui=1.92.8
  - libvulkan-headers=1.4.341.0
  - libgl-devel=1.7.0
  - font-ttf-opensans=3.003
  # The Python package
  - python=3.14
  - numpy=2.5.5
  - nanobind=2.12.0
  - scikit-build-core=1.1.1
  - pip=26.2.1
  # Tests
  - gtest=1.18.0
  - meshio=5.3.5
  - pillow=12.3.0
  - pytest=9.1.1
  - ipykernel=7.4.0
  - nbclient=0.11.0
  - matplotlib-base=3.11.2
