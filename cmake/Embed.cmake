# alluvium_embed(<target> <function> <file>...)
#
# Compiles files into a target, as `alluvium::EmbeddedFiles alluvium::<function>()`.
# The source is written by this same file, run as a script.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(alluvium_embed target function)
    set(output ${PROJECT_BINARY_DIR}/embedded/${target}/${function}.cpp)
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMENT "Generating ${function}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endfunction()
  return()
endif()

set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(GET file STEM name)
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.hpp\"
namespace alluvium {
EmbeddedFiles ${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
}
")
