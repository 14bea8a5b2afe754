find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# On Windows it stays a console program, so that its commands can print.
add_executable(dtlab)
dtlab_options(dtlab)
dtlab_sources(dtlab .)
target_compile_definitions(dtlab PRIVATE DTLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(dtlab PRIVATE dtlab_ui Qt6::Qml CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(dtlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
    enable_language(RC)
    target_sources(dtlab PRIVATE ../packaging/windows/dtlab.rc)
    target_link_options(dtlab PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>) # dtlab.rc brings its own.
elseif(APPLE)
    target_sources(dtlab PRIVATE ../packaging/macos/dtlab.icns)
    set_source_files_properties(../packaging/macos/dtlab.icns PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    set_target_properties(dtlab PROPERTIES
        MACOSX_BUNDLE ON
        MACOSX_BUNDLE_INFO_PLIST ${PROJECT_SOURCE_DIR}/packaging/macos/Info.plist.in
        MACOSX_BUNDLE_BUNDLE_NAME dtlab
        MACOSX_BUNDLE_GUI_IDENTIFIER org.dtlab.dtlab
        MACOSX_BUNDLE_ICON_FILE dtlab.icns
        MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
        MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
else()
    # Once installed, it must still find a Qt that is not the system's.
    set_target_properties(dtlab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
