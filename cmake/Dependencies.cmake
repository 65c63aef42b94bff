# What the engines need: Highway, GLM, toml++, fmt and utfcpp, each as headers alone. So nothing of theirs is
# linked or installed, and one copy serves every platform.
include(FetchContent)

# alluvium_headers(<package> <versions> <its target> NAMESPACE <name> [HEADER <file>]
#                  GIT <repository> <tag> <folder>)
#
# Makes the target alluvium_<package>, with the installed package's headers or else the repository's.
# A package that has no CMake files of its own is found by its HEADER.
function(alluvium_headers package versions theirs)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "NAMESPACE;HEADER" "GIT")
  set(ours alluvium_${package})
  set(${package}_FOUND OFF)
  if(TARGET ${theirs})
    get_target_property(imported ${theirs} IMPORTED)
  endif()
  # A copy that a parent project builds would clash with an installed one's targets.
  if(arg_HEADER AND NOT CMAKE_DISABLE_FIND_PACKAGE_${package})
    find_path(${package}_INCLUDE_DIR ${arg_HEADER} PATH_SUFFIXES ${package})
  elseif(NOT TARGET ${theirs} OR imported)
    find_package(${package} ${versions} CONFIG QUIET)
  endif()
  if(arg_HEADER AND ${package}_INCLUDE_DIR)
    set(headers ${${package}_INCLUDE_DIR})
  elseif(${package}_FOUND)
    get_target_property(headers ${theirs} INTERFACE_INCLUDE_DIRECTORIES)
  else()
    list(POP_FRONT arg_GIT repository tag folder)
    message(STATUS "Alluvium: ${package} ${versions} is not installed; taking ${tag} of ${repository}")
    FetchContent_Declare(${ours} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON
                         GIT_SUBMODULES "" SOURCE_SUBDIR nothing-to-build)
    FetchContent_MakeAvailable(${ours})
    set(headers ${${ours}_SOURCE_DIR}/${folder})
  endif()
  add_library(${ours} INTERFACE)
  target_include_directories(${ours} SYSTEM INTERFACE ${headers})
  # A game may have another version of it, or other settings. The linker must not mix the two.
  if(NOT ALLUVIUM_APPS)
    target_compile_definitions(${ours} INTERFACE ${arg_NAMESPACE}=alluvium_${arg_NAMESPACE})
  endif()
endfunction()

find_package(Threads REQUIRED)
alluvium_headers(hwy 1.4 hwy::hwy NAMESPACE hwy GIT https://github.com/google/highway.git 1.4.0 .)
target_compile_definitions(alluvium_hwy INTERFACE HWY_HEADER_ONLY)
alluvium_headers(glm 1.0 glm::glm-header-only NAMESPACE glm GIT https://github.com/g-truc/glm.git 1.0.3 .)
# core/document_parser.cpp mends this version from within.
alluvium_headers(tomlplusplus 3.3...<3.4 tomlplusplus::tomlplusplus NAMESPACE toml
                 GIT https://github.com/marzer/tomlplusplus.git v3.3.0 include)
alluvium_headers(fmt 11 fmt::fmt-header-only NAMESPACE fmt GIT https://github.com/fmtlib/fmt.git 12.2.0 include)
target_compile_definitions(alluvium_fmt INTERFACE FMT_HEADER_ONLY)
alluvium_headers(utf8cpp 4 utf8cpp::utf8cpp NAMESPACE utf8 HEADER utf8/checked.h
                 GIT https://github.com/nemtrif/utfcpp.git v4.0.9 source)
