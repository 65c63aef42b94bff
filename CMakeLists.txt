cmake_minimum_required(VERSION 3.25)
project(alluvium VERSION 0.1.0 LANGUAGES CXX)

option(ALLUVIUM_APPS "Build the program and the tests, and not just the library" ${PROJECT_IS_TOP_LEVEL})
option(ALLUVIUM_INSTALL "Let `cmake --install` install the library" ${PROJECT_IS_TOP_LEVEL})

if(MSVC)
  message(FATAL_ERROR "Alluvium needs GCC or Clang; on Windows, MinGW or clang++, but not cl or clang-cl")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

if(EMSCRIPTEN AND ALLUVIUM_APPS)
  include(cmake/Web.cmake)
  return()
endif()

set(ALLUVIUM_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
if(ALLUVIUM_SANITIZE)
  add_compile_options(-O1 -g1 -fno-omit-frame-pointer -fsanitize=${ALLUVIUM_SANITIZE}
                      -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${ALLUVIUM_SANITIZE})
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # On Windows, GCC spills AVX registers to a stack that it has not aligned for them (its bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

# The engines go into shared libraries too. With these, that costs them no inlining.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT APPLE AND NOT WIN32)
  add_compile_options(-fno-semantic-interposition)
endif()

if(NOT ALLUVIUM_APPS)
  include(cmake/Guest.cmake)
endif()
include(cmake/Dependencies.cmake)
include(cmake/Engines.cmake)
include(cmake/Library.cmake)
include(cmake/Bindings.cmake)

add_executable(alluvium-headless EXCLUDE_FROM_ALL apps/headless/main.cpp)
target_link_libraries(alluvium-headless PRIVATE alluvium::alluvium)
target_compile_options(alluvium-headless PRIVATE ${ALLUVIUM_WARNINGS})
target_link_options(alluvium-headless PRIVATE $<$<BOOL:${MINGW}>:-municode>)

if(ALLUVIUM_APPS)
  include(cmake/Apps.cmake)
  enable_testing()
  add_subdirectory(tests)
endif()
