# The engines and the readers of their scenes and saves, which every build has.

alluvium_layer(core FROM src/core LINKS Threads::Threads alluvium_hwy alluvium_tomlplusplus alluvium_utf8cpp)
target_include_directories(alluvium_core PUBLIC include)
target_link_libraries(alluvium_core PUBLIC alluvium_fmt)
# Fused multiply-adds would round differently on processors that have them.
target_compile_options(alluvium_core PUBLIC -ffp-contract=off)

alluvium_layer(sand FROM src/sand/* USES core LINKS alluvium_hwy)
alluvium_embed(alluvium_sand embedded_materials materials/materials.toml)
foreach(room world field)
  alluvium_kernels(src/sand/${room}/kernels.cpp AVX3 AVX2 SSE4 NEON_WITHOUT_AES WASM)
endforeach()

# Every folder of src/solvers but gpu.
file(GLOB solvers LIST_DIRECTORIES ON CONFIGURE_DEPENDS src/solvers/*)
list(FILTER solvers EXCLUDE REGEX "(/gpu|pp)$")
alluvium_layer(fluid FROM src/tank/* src/solvers ${solvers} USES core LINKS alluvium_hwy)
target_link_libraries(alluvium_fluid PUBLIC alluvium_glm)
target_compile_options(alluvium_fluid PRIVATE -fno-math-errno)
foreach(room registry dfsph mpm)
  alluvium_kernels(src/solvers/${room}/kernels.cpp AVX2 SSE4 NEON_WITHOUT_AES WASM)
endforeach()

alluvium_layer(scenes FROM src/io/files src/io/scenes USES sand fluid)
file(GLOB scenes CONFIGURE_DEPENDS scenes/*.toml)
alluvium_embed(alluvium_scenes embedded_scenes ${scenes})

alluvium_layer(saves FROM src/io/saves USES scenes)
