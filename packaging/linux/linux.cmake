# The program among a desktop's others, two Debian packages (dtlab and libdtlab-dev), and the archive.
set(here ${CMAKE_CURRENT_LIST_DIR})
install(TARGETS dtlab)
install(FILES ${here}/dtlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${here}/org.dtlab.dtlab.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ${here}/org.dtlab.dtlab.mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME dtlab.xml)
install(FILES ${PROJECT_SOURCE_DIR}/ui/resources/dtlab.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

add_custom_command(OUTPUT dtlab.1.gz DEPENDS ${here}/dtlab.1 COMMAND gzip -9nc ${here}/dtlab.1 > dtlab.1.gz)
add_custom_command(OUTPUT changelog.gz DEPENDS ${here}/changelog COMMAND gzip -9nc ${here}/changelog > changelog.gz)
add_custom_target(compressed_docs DEPENDS dtlab.1.gz changelog.gz)
add_dependencies(dtlab compressed_docs)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dtlab.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(package_docs ${here}/copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz)
install(FILES ${package_docs} DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${package_docs} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libdtlab-dev COMPONENT library)

set(DTLAB_MAINTAINER "The dtlab developers <nobody@dtlab.invalid>" CACHE STRING "Who answers for the packages")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${DTLAB_MAINTAINER})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME dtlab)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Guided lessons in English and Chinese, with live phase-space and energy
charts for each integrator, a lab for any equation, and a scene of rigid
boxes and cloth with a debug checklist.")
# dpkg-shlibdeps finds what is linked. Plugins, fonts and Qt's own Chinese are loaded later.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-translations-l10n, fonts-dejavu-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, qt6-wayland, qt6-svg-plugins | libqt6svg6 (<< 6.6)")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libdtlab-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The integrators and the physics engine of dtlab, as a C++20 library
that needs no Qt.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libeigen3-dev (>= 3.4), libfmt-dev, libtomlplusplus-dev")

if(DTLAB_ARCHIVE)
    include(${here}/archive/archive.cmake)
endif()
include(CPack)
