cmake_minimum_required(VERSION 3.25)
project(alluvium VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

set(ALLUVIUM_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
if(ALLUVIUM_SANITIZE)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${ALLUVIUM_SANITIZE}
                      -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ALLUVIUM_SANITIZE})
endif()

find_package(Threads REQUIRED)
find_package(hwy 1.4 REQUIRED)
find_package(glm REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(GIF REQUIRED)
find_package(assimp REQUIRED)
foreach(library exif webp webpdemux webpmux)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND PICTURE_LIBRARIES ${${library}_LIBRARY})
endforeach()
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL3 REQUIRED)
find_package(imgui REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(WEBGPU_INCLUDE_DIR wgpu.h REQUIRED)
find_library(WGPU_LIBRARY wgpu_native REQUIRED)
find_file(UI_FONT OpenSans-Regular.ttf PATH_SUFFIXES fonts REQUIRED)
find_file(SOFTWARE_GPU_DRIVER lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d)

# The layers, from the bottom up. Each may include only those that it USES.

alluvium_layer(src/core LINKS Threads::Threads hwy::hwy)
target_include_directories(alluvium_core SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

alluvium_layer(src/sand USES core LINKS hwy::hwy)
alluvium_embed(alluvium_sand embedded_materials materials/materials.toml)
alluvium_kernels(src/sand/kernels/kernels.cpp AVX3 AVX2 SSE4 NEON_WITHOUT_AES WASM)

alluvium_layer(src/fluid USES core LINKS hwy::hwy)
target_link_libraries(alluvium_fluid PUBLIC glm::glm-header-only)
# Fused multiply-adds would round differently on processors that have them.
target_compile_options(alluvium_fluid PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
alluvium_kernels(src/fluid/kernels/kernels.cpp AVX2 SSE4 NEON_WITHOUT_AES WASM)

alluvium_layer(src/gpu USES core LINKS ${WGPU_LIBRARY})
target_include_directories(alluvium_gpu SYSTEM PRIVATE ${WEBGPU_INCLUDE_DIR})
target_compile_definitions(alluvium_gpu PRIVATE
  ALLUVIUM_SOFTWARE_GPU_DRIVER="$<$<BOOL:${SOFTWARE_GPU_DRIVER}>:${SOFTWARE_GPU_DRIVER}>")

alluvium_layer(src/fluid_gpu USES core fluid gpu)
file(GLOB shaders CONFIGURE_DEPENDS src/fluid_gpu/*.wgsl)
alluvium_embed(alluvium_fluid_gpu embedded_fluid_shaders ${shaders})

alluvium_layer(src/io USES core sand fluid
               LINKS ZLIB::ZLIB PNG::PNG JPEG::JPEG GIF::GIF ${PICTURE_LIBRARIES} assimp::assimp
                     nlohmann_json::nlohmann_json)
file(GLOB scenes CONFIGURE_DEPENDS scenes/*.toml)
alluvium_embed(alluvium_io embedded_scenes ${scenes})

alluvium_layer(src/render USES core sand fluid gpu fluid_gpu)
alluvium_embed(alluvium_render embedded_sand_shader src/render/sand.wgsl)
file(GLOB shaders CONFIGURE_DEPENDS src/render/fluid/*.wgsl)
alluvium_embed(alluvium_render embedded_view_shaders ${shaders})

alluvium_layer(src/studio USES core sand fluid gpu fluid_gpu io render)

alluvium_layer(bench USES core sand fluid gpu fluid_gpu io render studio)

alluvium_layer(validation USES core fluid)

alluvium_layer(apps/desktop USES core sand fluid gpu fluid_gpu io render studio LINKS SDL3::SDL3 imgui::imgui)
if(LINUX)
  find_library(WAYLAND_LIBRARY wayland-client REQUIRED)
  target_link_libraries(alluvium_desktop PRIVATE ${WAYLAND_LIBRARY})
endif()
alluvium_embed(alluvium_desktop embedded_ui_shader apps/desktop/ui.wgsl)
alluvium_embed(alluvium_desktop embedded_ui_font ${UI_FONT})

alluvium_layer(apps/cli USES core sand fluid gpu fluid_gpu io render studio bench validation desktop
               LINKS nlohmann_json::nlohmann_json)

add_executable(alluvium apps/cli/main.cpp)
target_link_libraries(alluvium PRIVATE alluvium_cli CLI11::CLI11)
target_compile_definitions(alluvium PRIVATE ALLUVIUM_VERSION="${PROJECT_VERSION}")
target_compile_options(alluvium PRIVATE ${ALLUVIUM_WARNINGS})

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(tests)
endif()
