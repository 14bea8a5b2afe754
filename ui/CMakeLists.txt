find_package(GIF 5 REQUIRED)
find_path(IMAGEQUANT_INCLUDE_DIR libimagequant.h REQUIRED)
find_library(IMAGEQUANT_LIBRARY imagequant REQUIRED)

add_library(dtlab_ui STATIC)
dtlab_options(dtlab_ui)
dtlab_sources(dtlab_ui . HOT "(charts|picture|render)/")
dtlab_moc(dtlab_ui)
target_link_libraries(dtlab_ui
    PUBLIC dtlab_lessons Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Qml Qt6::Svg GIF::GIF ${IMAGEQUANT_LIBRARY})
target_include_directories(dtlab_ui SYSTEM PRIVATE ${IMAGEQUANT_INCLUDE_DIR})

file(GLOB resources CONFIGURE_DEPENDS resources/*)
qt_add_resources(dtlab_ui resources PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${resources})

set(mathjax_parts core adaptors/liteDOM input/tex-base input/tex/extensions/ams input/tex/extensions/newcommand
    input/tex/extensions/boldsymbol output/svg output/svg/fonts/tex)
list(TRANSFORM mathjax_parts REPLACE "(.+)" "${MATHJAX_FOLDER}/\\1.js")
qt_add_resources(dtlab_ui mathjax PREFIX /mathjax BASE ${MATHJAX_FOLDER} FILES ${mathjax_parts})

set(dictionary ${CMAKE_CURRENT_SOURCE_DIR}/translations/zh_CN.po)
add_custom_command(OUTPUT zh_CN.qm DEPENDS ${dictionary} COMMAND Qt6::lrelease -silent ${dictionary} -qm zh_CN.qm)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/zh_CN.qm PROPERTIES QT_RESOURCE_ALIAS zh_CN.qm)
qt_add_resources(dtlab_ui translations PREFIX /translations FILES ${CMAKE_CURRENT_BINARY_DIR}/zh_CN.qm)
