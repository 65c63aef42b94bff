# zlib, for saves. Its objects go into the library itself, so that whoever links that needs no zlib.
# They are taken from an installed static one, or else compiled from its makers' repository.
#
# Makes the target alluvium_zlib, with its headers, and sets ALLUVIUM_ZLIB_OBJECTS.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

add_library(alluvium_zlib INTERFACE)
# The hints find a cross-compiler's own before the host's.
find_path(ALLUVIUM_ZLIB_INCLUDE_DIR zlib.h HINTS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
find_library(ALLUVIUM_ZLIB_ARCHIVE libz.a HINTS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
if(ALLUVIUM_ZLIB_INCLUDE_DIR AND ALLUVIUM_ZLIB_ARCHIVE)
  # Some systems' cannot go into a shared library.
  cmake_push_check_state(RESET)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_INCLUDES ${ALLUVIUM_ZLIB_INCLUDE_DIR})
  set(CMAKE_REQUIRED_FLAGS -fPIC)
  set(CMAKE_REQUIRED_LINK_OPTIONS -shared)
  set(CMAKE_REQUIRED_LIBRARIES ${ALLUVIUM_ZLIB_ARCHIVE})
  check_cxx_source_compiles(
    "#include <zlib.h>\nint main() { return compress(0, 0, 0, 0) + uncompress(0, 0, 0, 0); }" ALLUVIUM_ZLIB_SUITS)
  cmake_pop_check_state()
endif()

if(ALLUVIUM_ZLIB_SUITS)
  set(folder ${PROJECT_BINARY_DIR}/zlib)
  if(${ALLUVIUM_ZLIB_ARCHIVE} IS_NEWER_THAN ${folder})
    file(REMOVE_RECURSE ${folder})
    file(MAKE_DIRECTORY ${folder})
    execute_process(COMMAND ${CMAKE_AR} x ${ALLUVIUM_ZLIB_ARCHIVE} WORKING_DIRECTORY ${folder}
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(GLOB ALLUVIUM_ZLIB_OBJECTS ${folder}/*.o ${folder}/*.obj)
  list(FILTER ALLUVIUM_ZLIB_OBJECTS EXCLUDE REGEX "/(gz|infback)[^/]*$")
  target_include_directories(alluvium_zlib SYSTEM INTERFACE ${ALLUVIUM_ZLIB_INCLUDE_DIR})
  return()
endif()

set(repository https://github.com/madler/zlib.git)
message(STATUS "Alluvium: no static zlib is installed that suits; taking v1.3.1 of ${repository}")
FetchContent_Declare(alluvium_zlib GIT_REPOSITORY ${repository} GIT_TAG v1.3.1 GIT_SHALLOW ON
                     SOURCE_SUBDIR nothing-to-build)
FetchContent_MakeAvailable(alluvium_zlib)
enable_language(C)
set(files adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM files REPLACE .+ ${alluvium_zlib_SOURCE_DIR}/\\0.c)
add_library(alluvium_zlib_objects OBJECT ${files})
set_target_properties(alluvium_zlib_objects PROPERTIES UNITY_BUILD OFF)
target_include_directories(alluvium_zlib SYSTEM INTERFACE ${alluvium_zlib_SOURCE_DIR})
target_compile_definitions(alluvium_zlib INTERFACE Z_PREFIX)
target_link_libraries(alluvium_zlib_objects PRIVATE alluvium_zlib)
set(ALLUVIUM_ZLIB_OBJECTS $<TARGET_OBJECTS:alluvium_zlib_objects>)
