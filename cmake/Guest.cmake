# Settings for a build of the library alone, with a compiler and flags that someone else has chosen.
# They hold in this folder only, so a parent project keeps its own.

option(ALLUVIUM_OPTIMISE "Optimise the engines in any type of build; without, they are far too slow to play" ON)
if(ALLUVIUM_OPTIMISE)
  add_compile_options($<$<NOT:$<CONFIG:Release,MinSizeRel>>:-O3>)
  add_compile_definitions(NDEBUG)
endif()

# Results must repeat, and the checks of input must see a NaN.
add_compile_options(-fno-fast-math -fexceptions)

# Warnings are for Alluvium's own builds to mend.
set(ALLUVIUM_WARNINGS "")
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
add_compile_options(-w)
