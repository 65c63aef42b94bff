# The layers over the engines that the desktop and the browser share, from the bottom up.

if(EMSCRIPTEN)
  alluvium_layer(gpu FROM src/gpu src/gpu/browser USES core)
else()
  alluvium_layer(gpu FROM src/gpu src/gpu/native USES core)
endif()

alluvium_layer(fluid_gpu FROM src/solvers/gpu src/solvers/*/gpu USES fluid gpu)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS src/solvers/*.wgsl)
alluvium_embed(alluvium_fluid_gpu embedded_fluid_shaders ${shaders})

alluvium_layer(summaries FROM src/io/summaries USES saves)
target_link_libraries(alluvium_summaries PUBLIC nlohmann_json::nlohmann_json)

alluvium_layer(render FROM src/render USES sand fluid_gpu)
file(GLOB shaders CONFIGURE_DEPENDS src/render/sand/*.wgsl)
alluvium_embed(alluvium_render embedded_sand_shaders ${shaders})
file(GLOB shaders CONFIGURE_DEPENDS src/render/fluid/*.wgsl)
alluvium_embed(alluvium_render embedded_view_shaders ${shaders})

alluvium_layer(editors FROM src/studio/controls src/studio/history src/studio/sand src/studio/fluid
               USES summaries render)
alluvium_layer(session FROM src/studio/documents src/studio/session USES editors)
target_compile_definitions(alluvium_session PRIVATE ALLUVIUM_VERSION="${PROJECT_VERSION}")

alluvium_layer(engine FROM apps/web/engine ROOT apps/web USES session)
