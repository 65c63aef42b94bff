# alluvium::alluvium: one static library that holds the engines, the readers, zlib and the facade of
# include/alluvium, and needs nothing but threads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

include(${CMAKE_CURRENT_LIST_DIR}/Zlib.cmake)
alluvium_layer(packing FROM src/io/packing USES saves LINKS alluvium_zlib)

alluvium_layer(library FROM src/library src/library/native)
target_sources(alluvium_library PRIVATE ${ALLUVIUM_ZLIB_OBJECTS})
add_library(alluvium::alluvium ALIAS alluvium_library)
set_target_properties(alluvium_library PROPERTIES OUTPUT_NAME alluvium EXPORT_NAME alluvium)
foreach(part core sand fluid scenes saves packing)
  target_sources(alluvium_library PRIVATE $<TARGET_OBJECTS:alluvium_${part}>)
endforeach()
# It is compiled as a user of the engines, but whoever links it gets none of their settings.
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  set_property(TARGET alluvium_library APPEND PROPERTY ${property}
               $<TARGET_PROPERTY:alluvium_fluid,INTERFACE_${property}>)
endforeach()
target_include_directories(alluvium_library SYSTEM PRIVATE
                           $<TARGET_PROPERTY:alluvium_glm,INTERFACE_INCLUDE_DIRECTORIES>
                           $<TARGET_PROPERTY:alluvium_fmt,INTERFACE_INCLUDE_DIRECTORIES>)
set_property(TARGET alluvium_library PROPERTY INTERFACE_INCLUDE_DIRECTORIES "")
file(GLOB headers CONFIGURE_DEPENDS include/alluvium/*.hpp)
target_sources(alluvium_library PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
target_compile_features(alluvium_library PUBLIC cxx_std_20)
target_link_libraries(alluvium_library PRIVATE Threads::Threads)

if(NOT ALLUVIUM_INSTALL)
  return()
endif()
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/alluvium)
install(TARGETS alluvium_library EXPORT alluvium FILE_SET HEADERS)
install(EXPORT alluvium NAMESPACE alluvium:: FILE alluvium-targets.cmake DESTINATION ${folder})
# The headers only ever gain.
write_basic_package_version_file(alluvium-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/alluvium-config.cmake ${PROJECT_BINARY_DIR}/alluvium-config-version.cmake
        DESTINATION ${folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
