# The engines, the runner and the tests that matter on another kind of machine. cross_test.sh builds it.
cmake_minimum_required(VERSION 3.25)
project(alluvium_cross LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(../.. alluvium)
set_target_properties(alluvium-headless PROPERTIES
  EXCLUDE_FROM_ALL OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# What follows only has to compile quickly.
set(CMAKE_CXX_FLAGS_RELEASE -O1)
set(BUILD_GMOCK OFF)
add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
include_directories(..)

file(GLOB library_tests CONFIGURE_DEPENDS ../library/*.cpp)
add_executable(library_tests ${library_tests})
target_link_libraries(library_tests PRIVATE alluvium::alluvium gtest_main)

add_executable(engine_tests ../core/core_test.cpp ../sand/world/determinism_test.cpp)
target_link_libraries(engine_tests PRIVATE alluvium_sand gtest_main)

if(WIN32)
  add_executable(pond ../../examples/c/main.c)
  target_link_libraries(pond PRIVATE alluvium::c)
  add_executable(windows_tests windows_test.cpp)
  target_link_libraries(windows_tests PRIVATE alluvium_core alluvium::alluvium gtest)
  target_link_options(windows_tests PRIVATE -municode)
endif()
