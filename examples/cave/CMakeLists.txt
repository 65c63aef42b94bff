cmake_minimum_required(VERSION 3.25)
project(cave LANGUAGES CXX)

# An installed Alluvium; or, with -DALLUVIUM_GIT=URL, one that is fetched and built here.
if(ALLUVIUM_GIT)
  include(FetchContent)
  FetchContent_Declare(alluvium GIT_REPOSITORY ${ALLUVIUM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(alluvium)
else()
  find_package(alluvium 0.1 REQUIRED)
endif()
find_package(SDL3 REQUIRED)

add_executable(cave main.cpp cave.cpp terrain.cpp)
target_link_libraries(cave PRIVATE alluvium::alluvium SDL3::SDL3)
