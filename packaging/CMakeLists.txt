include(GNUInstallDirs)

option(DTLAB_ARCHIVE "On Debian or Ubuntu, let cpack also write an archive that holds its own libraries" OFF)

include(library.cmake)
if(NOT DTLAB_APP)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(FILES ../README.md ../README.zh-CN.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The manual links to these as examples. The program has its own copies inside.
install(DIRECTORY ../lessons/course ../lessons/talks DESTINATION ${CMAKE_INSTALL_DOCDIR}/lessons)
install(DIRECTORY ../core/catalogue/systems ../core/catalogue/scenes DESTINATION ${CMAKE_INSTALL_DOCDIR}/core/catalogue)
if(WIN32 OR APPLE)
    include(deploy.cmake)
else()
    include(linux/linux.cmake)
endif()
