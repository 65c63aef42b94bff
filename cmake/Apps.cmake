# The program `alluvium`, and all that it needs beyond the engines.

find_package(SDL3 QUIET)
if(NOT SDL3_FOUND)
  message(FATAL_ERROR "The apps need SDL3 and more, which `./dev build` sets up. "
                      "For the library alone, configure with -DALLUVIUM_APPS=OFF.")
endif()
find_package(ZLIB REQUIRED)
target_link_libraries(alluvium_packing PRIVATE ZLIB::ZLIB)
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
find_package(imgui REQUIRED)
find_path(WEBGPU_INCLUDE_DIR wgpu.h REQUIRED)
find_library(WGPU_LIBRARY wgpu_native REQUIRED)
find_file(UI_FONT OpenSans-Regular.ttf PATH_SUFFIXES fonts REQUIRED)
find_file(SOFTWARE_GPU_DRIVER lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATH_SUFFIXES share/vulkan/icd.d)

include(cmake/Studio.cmake)
target_link_libraries(alluvium_gpu PRIVATE ${WGPU_LIBRARY})
target_include_directories(alluvium_gpu SYSTEM PRIVATE ${WEBGPU_INCLUDE_DIR})
target_compile_definitions(alluvium_gpu PRIVATE
  ALLUVIUM_SOFTWARE_GPU_DRIVER="$<$<BOOL:${SOFTWARE_GPU_DRIVER}>:${SOFTWARE_GPU_DRIVER}>")
alluvium_layer(io FROM src/io/pictures src/io/meshes src/io/disk src/io/exports USES summaries packing
               LINKS ZLIB::ZLIB PNG::PNG JPEG::JPEG GIF::GIF ${PICTURE_LIBRARIES} assimp::assimp)
alluvium_layer(studio FROM src/studio/disk USES session io)

# The browser's own code is never built here, but is listed for clang-tidy.
file(GLOB browser_files CONFIGURE_DEPENDS src/*/browser/*.cpp apps/web/engine/main.cpp)
add_library(alluvium_browser OBJECT EXCLUDE_FROM_ALL ${browser_files})
target_link_libraries(alluvium_browser PRIVATE alluvium_engine)
set_target_properties(alluvium_engine PROPERTIES EXCLUDE_FROM_ALL ON)

alluvium_layer(bench FROM bench ROOT . USES studio)

alluvium_layer(validation FROM validation ROOT . USES scenes)

alluvium_layer(desktop FROM apps/desktop ROOT apps USES studio LINKS SDL3::SDL3 imgui::imgui)
if(LINUX)
  find_library(WAYLAND_LIBRARY wayland-client REQUIRED)
  target_link_libraries(alluvium_desktop PRIVATE ${WAYLAND_LIBRARY})
endif()
alluvium_embed(alluvium_desktop embedded_ui_shader apps/desktop/ui.wgsl)
alluvium_embed(alluvium_desktop embedded_ui_font ${UI_FONT})

alluvium_layer(cli FROM apps/cli ROOT apps USES bench validation desktop)

add_executable(alluvium apps/cli/main.cpp)
target_link_libraries(alluvium PRIVATE alluvium_cli CLI11::CLI11)
target_compile_definitions(alluvium PRIVATE ALLUVIUM_VERSION="${PROJECT_VERSION}")
target_compile_options(alluvium PRIVATE ${ALLUVIUM_WARNINGS})
