cmake_minimum_required(VERSION 3.25)
project(headless LANGUAGES CXX)

# An installed Alluvium; or, with -DALLUVIUM_GIT=URL, one that is fetched and built here.
if(ALLUVIUM_GIT)
  include(FetchContent)
  FetchContent_Declare(alluvium GIT_REPOSITORY ${ALLUVIUM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(alluvium)
else()
  find_package(alluvium 0.1 REQUIRED)
endif()

add_executable(headless main.cpp)
target_link_libraries(headless PRIVATE alluvium::alluvium)
