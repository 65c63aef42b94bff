# The browser's engine: the layers that need no compiled library, and apps/web/engine over them.
# ./dev builds it twice, since a module with threads loads only in an isolated page.
set(name single)
set(flags -msimd128 -fwasm-exceptions)
set(thread_flags "")
if(ALLUVIUM_WEB_THREADS)
  set(name threads)
  list(APPEND flags -pthread)
  set(thread_flags -sPTHREAD_POOL_SIZE=Module.helpers -sDEFAULT_PTHREAD_STACK_SIZE=1MB -Wno-pthreads-mem-growth)
endif()

# An index that is computed in 64 bits still fits in a 32-bit memory.
list(APPEND ALLUVIUM_WARNINGS -Wno-shorten-64-to-32)
# Every library is used as headers alone.
add_compile_options(${flags} -idirafter$ENV{ALLUVIUM_ENV}/include)
add_compile_definitions(HWY_COMPILE_ONLY_STATIC FMT_HEADER_ONLY)
foreach(library Threads::Threads alluvium_hwy alluvium_glm alluvium_tomlplusplus alluvium_fmt alluvium_utf8cpp
        nlohmann_json::nlohmann_json)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
include(cmake/Engines.cmake)
include(cmake/Studio.cmake)
# Only the engines' time matters; for the rest, the download does.
foreach(layer scenes saves summaries editors session gpu render fluid_gpu engine)
  target_compile_options(alluvium_${layer} PRIVATE -Oz)
endforeach()

add_executable(${name} apps/web/engine/main.cpp)
target_link_libraries(${name} PRIVATE alluvium_engine)
target_compile_options(${name} PRIVATE -Oz ${ALLUVIUM_WARNINGS})
# Above -O2 the linker would shorten the names of the imports, which the worker supplies.
target_link_options(${name} PRIVATE ${flags} ${thread_flags} -O2 -Wno-version-check --no-entry -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sFILESYSTEM=0
  --js-library=${PROJECT_SOURCE_DIR}/apps/web/engine/host_library.js)

# The npm package's module: the library, but for its zlib and its disk.
if(NOT ALLUVIUM_WEB_THREADS)
  alluvium_layer(library FROM src/library USES saves)
  target_compile_options(alluvium_library PRIVATE -Os)
  include(cmake/Bindings.cmake)
  add_executable(engines)
  alluvium_binding(engines script npm)
  target_link_options(engines PRIVATE ${flags} -O2 -Wno-version-check --no-entry -lembind -sMODULARIZE -sEXPORT_ES6
    -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)
endif()
