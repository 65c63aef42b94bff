find_package(GTest REQUIRED)
include(GoogleTest)

# alluvium_test(<folder> USES <library>... [PROPERTIES <name> <value>...])
function(alluvium_test folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PROPERTIES")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  add_dependencies(tests ${folder}_tests)
  target_include_directories(${folder}_tests PRIVATE .)
  target_link_libraries(${folder}_tests PRIVATE ${arg_USES} GTest::gmock_main)
  # Quick to compile. At this level GCC imagines uninitialised values in nested initialisers.
  target_compile_options(${folder}_tests PRIVATE -O1 -Wall -Wextra -Wno-missing-field-initializers
                         -Wno-maybe-uninitialized)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES ${arg_PROPERTIES})
endfunction()

# ThreadSanitizer gets the tests of our own threads; it cannot see into the GPU driver's.
add_custom_target(tests)
alluvium_test(core USES alluvium_core)
alluvium_test(sand USES alluvium_sand)
alluvium_test(fluid USES alluvium_fluid)
alluvium_test(studio USES alluvium_studio)
if(ALLUVIUM_SANITIZE STREQUAL "thread")
  return()
endif()

alluvium_test(io USES alluvium_io ZLIB::ZLIB)
# The software GPU leaks, partly from a library that is unloaded before a suppression could name it.
alluvium_test(render USES alluvium_render PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
if(NOT ALLUVIUM_SANITIZE)  # Minutes of physics, or of the GPU's driver.
  alluvium_test(validation USES alluvium_validation alluvium_io)
  alluvium_test(fluid_gpu USES alluvium_fluid_gpu alluvium_validation alluvium_io)
endif()
alluvium_test(bench USES alluvium_bench)
alluvium_test(program USES alluvium_cli nlohmann_json::nlohmann_json)
add_dependencies(program_tests alluvium)
target_compile_definitions(program_tests PRIVATE ALLUVIUM_PROGRAM="$<TARGET_FILE:alluvium>")

if(NOT ALLUVIUM_SANITIZE)
  foreach(script environment layers)
    add_test(NAME tools.${script} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/tools/${script}_test.sh)
  endforeach()
  find_package(Python3 REQUIRED)
  add_test(NAME program.meshio_reads_the_outputs
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/program/read_outputs.py $<TARGET_FILE:alluvium>)
endif()
