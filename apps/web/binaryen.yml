# Emscripten's package asks for binaryen 117, with which an optimised link fails.
name: alluvium-binaryen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
