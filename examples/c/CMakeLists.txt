cmake_minimum_required(VERSION 3.25)
project(pond LANGUAGES C)

find_package(alluvium 0.1 REQUIRED)
add_executable(pond main.c)
target_link_libraries(pond PRIVATE alluvium::c)
