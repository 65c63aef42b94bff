# The layers over the engines that the desktop and the browser share, from the bottom up. Each may
# include only those that it USES.

alluvium_layer(src/gpu USES core)

alluvium_layer(src/fluid_gpu USES core fluid gpu)
file(GLOB shaders CONFIGURE_DEPENDS src/fluid_gpu/*.wgsl)
alluvium_embed(alluvium_fluid_gpu embedded_fluid_shaders ${shaders})

alluvium_layer(src/io USES core sand fluid)
target_link_libraries(alluvium_io PUBLIC nlohmann_json::nlohmann_json)
alluvium_embed(alluvium_io embedded_scenes ${ALLUVIUM_SCENES})

alluvium_layer(src/render USES core sand fluid gpu fluid_gpu)
alluvium_embed(alluvium_render embedded_sand_shader src/render/sand.wgsl)
file(GLOB shaders CONFIGURE_DEPENDS src/render/fluid/*.wgsl)
alluvium_embed(alluvium_render embedded_view_shaders ${shaders})

alluvium_layer(src/studio USES core sand fluid gpu fluid_gpu io render)

alluvium_layer(apps/web/engine USES core sand fluid gpu fluid_gpu io render studio)
