# The layers that the desktop and the browser share, from the bottom up. Each may include only those
# that it USES.

alluvium_layer(src/core LINKS Threads::Threads hwy::hwy)

alluvium_layer(src/sand USES core LINKS hwy::hwy)
alluvium_embed(alluvium_sand embedded_materials materials/materials.toml)
alluvium_kernels(src/sand/kernels/kernels.cpp AVX3 AVX2 SSE4 NEON_WITHOUT_AES WASM)

alluvium_layer(src/fluid USES core LINKS hwy::hwy)
target_link_libraries(alluvium_fluid PUBLIC glm::glm-header-only)
# Fused multiply-adds would round differently on processors that have them.
target_compile_options(alluvium_fluid PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
alluvium_kernels(src/fluid/kernels/kernels.cpp AVX2 SSE4 NEON_WITHOUT_AES WASM)

alluvium_layer(src/gpu USES core)

alluvium_layer(src/fluid_gpu USES core fluid gpu)
file(GLOB shaders CONFIGURE_DEPENDS src/fluid_gpu/*.wgsl)
alluvium_embed(alluvium_fluid_gpu embedded_fluid_shaders ${shaders})

alluvium_layer(src/io USES core sand fluid)
target_link_libraries(alluvium_io PUBLIC nlohmann_json::nlohmann_json)
file(GLOB scenes CONFIGURE_DEPENDS scenes/*.toml)
alluvium_embed(alluvium_io embedded_scenes ${scenes})

alluvium_layer(src/render USES core sand fluid gpu fluid_gpu)
alluvium_embed(alluvium_render embedded_sand_shader src/render/sand.wgsl)
file(GLOB shaders CONFIGURE_DEPENDS src/render/fluid/*.wgsl)
alluvium_embed(alluvium_render embedded_view_shaders ${shaders})

alluvium_layer(src/studio USES core sand fluid gpu fluid_gpu io render)

alluvium_layer(apps/web/engine USES core sand fluid gpu fluid_gpu io render studio)
