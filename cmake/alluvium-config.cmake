# For find_package(alluvium). It gives the target alluvium::alluvium.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/alluvium-targets.cmake)
