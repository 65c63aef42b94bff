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

# Outside the fuzz preset they are only compiled, so that they stay in step.
add_custom_target(tests)
foreach(reader save scene)
  if(ALLUVIUM_SANITIZE MATCHES fuzzer)
    add_executable(${reader}_fuzzer fuzz/${reader}_fuzzer.cpp)
    target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
  elseif(NOT ALLUVIUM_SANITIZE)
    add_library(${reader}_fuzzer OBJECT fuzz/${reader}_fuzzer.cpp)
    target_compile_options(${reader}_fuzzer PRIVATE -O0)
    add_dependencies(tests ${reader}_fuzzer)
  else()
    break()
  endif()
  target_include_directories(${reader}_fuzzer PRIVATE .)
  target_link_libraries(${reader}_fuzzer PRIVATE alluvium_io)
endforeach()

# ThreadSanitizer gets the tests of our own threads; it cannot see into the GPU driver's.
alluvium_test(core USES alluvium_core)
alluvium_test(sand USES alluvium_sand)
alluvium_test(fluid USES alluvium_fluid)
if(NOT ALLUVIUM_SANITIZE STREQUAL "thread")
  alluvium_test(io USES alluvium_io ZLIB::ZLIB)
  target_compile_definitions(io_tests PRIVATE ALLUVIUM_SAMPLE_SAVES="${CMAKE_CURRENT_SOURCE_DIR}/io/saves")
endif()
# Compiling the rest with sanitizers takes longer than all of the above.
if(ALLUVIUM_SANITIZE AND NOT ALLUVIUM_SANITIZE_APPS)
  return()
endif()
alluvium_test(library USES alluvium::alluvium)
alluvium_test(studio USES alluvium_studio)
add_library(heap_log OBJECT EXCLUDE_FROM_ALL soak/heap_log.cpp)
if(ALLUVIUM_SANITIZE_APPS)
  target_link_libraries(alluvium PRIVATE heap_log)
endif()
if(ALLUVIUM_SANITIZE STREQUAL "thread")
  return()
endif()

# The software GPU leaks, partly from a library that is unloaded before a suppression could name it.
alluvium_test(render USES alluvium_render PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
if(NOT ALLUVIUM_SANITIZE)  # Minutes of physics, or of the GPU's driver.
  alluvium_test(validation USES alluvium_validation alluvium_io)
  alluvium_test(fluid_gpu USES alluvium_fluid_gpu alluvium_validation alluvium_io)
endif()
if(LINUX AND NOT ALLUVIUM_SANITIZE)
  alluvium_test(faults USES alluvium_io)
  foreach(call open write fsync close chmod rename)
    target_link_options(faults_tests PRIVATE LINKER:--wrap=${call})
  endforeach()
endif()
alluvium_test(bench USES alluvium_bench)
alluvium_test(program USES alluvium_cli nlohmann_json::nlohmann_json)
add_dependencies(program_tests alluvium)
target_compile_definitions(program_tests PRIVATE ALLUVIUM_PROGRAM="$<TARGET_FILE:alluvium>"
                           ALLUVIUM_REFERENCE_PAGE="${PROJECT_SOURCE_DIR}/docs/material-reference.md")

if(NOT ALLUVIUM_SANITIZE)
  add_executable(golden_worlds web/golden_worlds.cpp)
  target_include_directories(golden_worlds PRIVATE .)
  target_link_libraries(golden_worlds PRIVATE alluvium_io)
  target_compile_options(golden_worlds PRIVATE -O0)
  # These are built outside the tree; here they are only listed for clang-tidy.
  file(GLOB examples CONFIGURE_DEPENDS ../examples/*/*.cpp cross/*.cpp)
  add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
  target_link_libraries(examples PRIVATE alluvium::alluvium alluvium_core SDL3::SDL3)
  target_include_directories(examples PRIVATE .)
  set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
  set(examples_test sh ${CMAKE_CURRENT_SOURCE_DIR}/tools/examples_test.sh)
  add_test(NAME examples.installed COMMAND ${examples_test} installed ${PROJECT_BINARY_DIR})
  # Quick to compile. `./dev test library` does it with the defaults, and the system's compiler.
  add_test(NAME examples.fetched COMMAND ${examples_test} fetched -DALLUVIUM_OPTIMISE=OFF
           -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  set_tests_properties(examples.fetched PROPERTIES COST 60)  # It goes first.
  set_tests_properties(examples.installed examples.fetched PROPERTIES
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
  foreach(script environment layers)
    add_test(NAME tools.${script} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/tools/${script}_test.sh)
  endforeach()
  find_package(Python3 REQUIRED)
  foreach(script read_outputs exchange_pictures)
    add_test(NAME program.${script}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/program/${script}.py $<TARGET_FILE:alluvium>)
  endforeach()
endif()
