# The Linux archive: the program with its libraries, plugins and fonts, which runs from any folder and needs no root.
#
# There is no script to start it, and nothing is put into the environment, where ffmpeg and a user's engine would inherit
# it. The program finds its libraries by its rpath, its plugins by qt.conf, and its fonts through bundled_fonts.cpp.
find_package(Fontconfig REQUIRED)
find_program(CPACK_DTLAB_PATCHELF patchelf REQUIRED)

add_library(dtlab_bundled_fonts SHARED ${CMAKE_CURRENT_LIST_DIR}/bundled_fonts.cpp)
dtlab_options(dtlab_bundled_fonts)
target_link_libraries(dtlab_bundled_fonts PRIVATE Qt6::Gui Fontconfig::Fontconfig)
set_target_properties(dtlab_bundled_fonts PROPERTIES SKIP_BUILD_RPATH ON)
add_dependencies(dtlab dtlab_bundled_fonts)

# cpack hands every variable whose name starts with CPACK_ to the two scripts.
set(CPACK_DTLAB_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_DTLAB_BUILD ${PROJECT_BINARY_DIR})
set(CPACK_DTLAB_NAME dtlab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DTLAB_FONTS_LIBRARY ${CMAKE_CURRENT_BINARY_DIR}/libdtlab_bundled_fonts.so)
cmake_path(APPEND QT6_INSTALL_PREFIX ${QT6_INSTALL_PLUGINS} OUTPUT_VARIABLE CPACK_DTLAB_QT_PLUGINS)
cmake_path(APPEND QT6_INSTALL_PREFIX ${QT6_INSTALL_TRANSLATIONS} OUTPUT_VARIABLE CPACK_DTLAB_QT_TRANSLATIONS)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/cpack_options.cmake)
list(APPEND CPACK_GENERATOR TGZ)
