find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(dtlab)
dtlab_options(dtlab)
dtlab_folders(dtlab .)
target_compile_definitions(dtlab PRIVATE DTLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(dtlab PRIVATE dtlab_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(dtlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS dtlab)
install(FILES dtlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ../ui/resources/dtlab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
