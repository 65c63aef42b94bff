# What the engines need: Highway, GLM and toml++, each as headers alone. So nothing of theirs is
# linked or installed, and one copy serves every platform.
include(FetchContent)

# alluvium_headers(<package> <versions> <its target> NAMESPACE <name> GIT <repository> <tag> <folder>)
#
# Makes the target alluvium_<package>, with the installed package's headers or else the repository's.
function(alluvium_headers package versions theirs)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "NAMESPACE" "GIT")
  set(ours alluvium_${package})
  set(${package}_FOUND OFF)
  if(TARGET ${theirs})
    get_target_property(imported ${theirs} IMPORTED)
  endif()
  # A copy that a parent project builds would clash with an installed one's targets.
  if(NOT TARGET ${theirs} OR imported)
    find_package(${package} ${versions} CONFIG QUIET)
  endif()
  if(${package}_FOUND)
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
