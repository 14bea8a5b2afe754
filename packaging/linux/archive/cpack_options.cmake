# cpack reads this once for each generator. The archive holds the program without the library.
if(CPACK_GENERATOR STREQUAL TGZ)
    set(CPACK_PACKAGE_FILE_NAME ${CPACK_DTLAB_NAME})
    set(CPACK_INSTALL_CMAKE_PROJECTS ${CPACK_DTLAB_BUILD} dtlab program /)
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
endif()
