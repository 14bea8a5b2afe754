# dtlab::core, for find_package(dtlab).
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dtlab)
install(TARGETS dtlab_core EXPORT dtlab
    ARCHIVE COMPONENT library
    PUBLIC_HEADER DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/dtlab COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT dtlab NAMESPACE dtlab:: FILE dtlabTargets.cmake DESTINATION ${package_folder} COMPONENT library)

# A program written against one release keeps working with every later one.
write_basic_package_version_file(dtlabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES dtlabConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/dtlabConfigVersion.cmake
    DESTINATION ${package_folder} COMPONENT library)
