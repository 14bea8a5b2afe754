# On Windows and macOS, installing makes a folder or a bundle that holds Qt and all else that it needs.
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${MATHJAX_FOLDER}/../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.MathJax)

if(APPLE)
    install(TARGETS dtlab BUNDLE DESTINATION .) # macdeployqt also gathers the libraries that are not Qt's.
    set(CPACK_GENERATOR DragNDrop)
else()
    set(dll_folders ${CMAKE_PREFIX_PATH})
    list(TRANSFORM dll_folders APPEND /bin)
    install(TARGETS dtlab RUNTIME_DEPENDENCIES
        DIRECTORIES ${dll_folders} $<TARGET_FILE_DIR:Qt6::Core>
        PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-" "^[Qq]t6"
        POST_EXCLUDE_REGEXES "[Ss]ystem32")
    include(InstallRequiredSystemLibraries)
    set(CPACK_GENERATOR ZIP)
endif()

if(Qt6_VERSION VERSION_LESS 6.5)
    qt_generate_deploy_app_script(TARGET dtlab FILENAME_VARIABLE deploy_qt)
else()
    qt_generate_deploy_app_script(TARGET dtlab OUTPUT_SCRIPT deploy_qt)
endif()
install(SCRIPT ${deploy_qt})

set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} dtlab program /)
set(CPACK_MONOLITHIC_INSTALL ON)
include(CPack)
