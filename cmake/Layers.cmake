# Designated initialisers are meant to leave fields at their defaults.
set(ALLUVIUM_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers)

# alluvium_layer(<folder> [USES <layer>...] [SEES <layer>...] [LINKS <library>...])
#
# Makes the library alluvium_<name> from the sources in a folder. Its build fails if one of them
# includes a header of a layer that it neither uses nor sees; the latter are not linked. Its folders
# native/ and browser/ are each for one kind of build.
function(alluvium_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;SEES;LINKS")
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH parent)
  set(target alluvium_${name})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.hpp)

  set(stamp ${PROJECT_BINARY_DIR}/${target}.includes)
  set(check ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
  string(JOIN "|" allowed ${name} ${arg_USES} ${arg_SEES})
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${allowed} -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${check}
    COMMENT "Checking the includes of ${folder}"
    VERBATIM)

  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
  if(EMSCRIPTEN)
    list(FILTER files EXCLUDE REGEX "/${name}/native/")
  else()
    list(FILTER files EXCLUDE REGEX "/${name}/browser/")
  endif()
  list(TRANSFORM arg_USES PREPEND alluvium_)
  add_library(${target} STATIC ${files} ${stamp})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/${parent})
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
