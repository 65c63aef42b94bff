# The engines, which every build has.

alluvium_layer(src/core LINKS Threads::Threads alluvium_hwy alluvium_tomlplusplus)
target_include_directories(alluvium_core PUBLIC include)
# Fused multiply-adds would round differently on processors that have them.
target_compile_options(alluvium_core PUBLIC -ffp-contract=off)

alluvium_layer(src/sand USES core LINKS alluvium_hwy)
alluvium_embed(alluvium_sand embedded_materials materials/materials.toml)
alluvium_kernels(src/sand/kernels/kernels.cpp AVX3 AVX2 SSE4 NEON_WITHOUT_AES WASM)

alluvium_layer(src/fluid USES core LINKS alluvium_hwy)
target_link_libraries(alluvium_fluid PUBLIC alluvium_glm)
target_compile_options(alluvium_fluid PRIVATE -fno-math-errno)
alluvium_kernels(src/fluid/kernels/kernels.cpp AVX2 SSE4 NEON_WITHOUT_AES WASM)

file(GLOB ALLUVIUM_SCENES CONFIGURE_DEPENDS scenes/*.toml)
