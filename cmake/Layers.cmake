# Designated initialisers are meant to leave fields at their defaults.
set(ALLUVIUM_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.?pp bench/*.?pp validation/*.?pp)
file(GLOB app_sources CONFIGURE_DEPENDS apps/*/*.?pp apps/*/*/*.?pp)
add_custom_command(OUTPUT rooms.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/Rooms.cmake
  COMMAND ${CMAKE_COMMAND} -E touch rooms.checked
  DEPENDS ${sources} ${app_sources} ${CMAKE_CURRENT_LIST_DIR}/Rooms.cmake
  COMMENT "Checking the includes"
  VERBATIM)
add_custom_target(alluvium_rooms DEPENDS rooms.checked)

# alluvium_layer(<name> FROM <folder>... [ROOT <folder>] [USES <layer>...] [LINKS <library>...])
#
# Makes the library alluvium_<name> from the sources in those folders, which may be patterns. They
# are included from ROOT, which is src unless it is given. Rooms.cmake says what each may include.
function(alluvium_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ROOT "FROM;USES;LINKS")
  if(NOT arg_ROOT)
    set(arg_ROOT src)
  endif()
  set(target alluvium_${name})
  list(TRANSFORM arg_FROM APPEND /*.?pp)
  file(GLOB files CONFIGURE_DEPENDS ${arg_FROM})
  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM arg_USES PREPEND alluvium_)
  add_library(${target} STATIC ${files})
  add_dependencies(${target} alluvium_rooms)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/${arg_ROOT})
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LINKS})
  target_compile_options(${target} PRIVATE ${ALLUVIUM_WARNINGS})
endfunction()

# alluvium_kernels(<source> <Highway target>...)
#
# Compiles a file for each of those instruction sets, and for "scalar": Highway's emulation in plain
# loops. GCC's auto-vectoriser is known to miscompile that, and without it the name is also true.
function(alluvium_kernels source)
  if(EMSCRIPTEN)  # It has one instruction set, chosen when it is compiled.
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    return()
  endif()
  list(JOIN ARGN "|HWY_" targets)
  set_source_files_properties(${source} PROPERTIES
    COMPILE_OPTIONS -fno-tree-vectorize
    COMPILE_DEFINITIONS "HWY_COMPILE_ALL_ATTAINABLE;HWY_BROKEN_EMU128=0;HWY_DISABLED_TARGETS=(~(HWY_${targets}|HWY_EMU128))")
endfunction()
