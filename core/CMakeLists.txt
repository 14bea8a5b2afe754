find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE catalogue CONFIGURE_DEPENDS catalogue/*.toml)
add_custom_command(OUTPUT catalogue.inc
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/catalogue -DOUTPUT=catalogue.inc
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${catalogue} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

add_library(dtlab_core STATIC ${CMAKE_CURRENT_BINARY_DIR}/catalogue.inc)
add_library(dtlab::core ALIAS dtlab_core)
dtlab_options(dtlab_core)
dtlab_folders(dtlab_core base language files integrators stepping catalogue analysis grading logs
    engine engine/input engine/rigid engine/collision engine/contact engine/particles engine/cloth engine/soft
    checks faults experiment charts)
target_include_directories(dtlab_core PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(dtlab_core
    PUBLIC Eigen3::Eigen tl::expected
    PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
