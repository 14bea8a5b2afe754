find_package(GIF 5 REQUIRED)
find_path(IMAGEQUANT_INCLUDE_DIR libimagequant.h REQUIRED)
find_library(IMAGEQUANT_LIBRARY imagequant REQUIRED)

add_library(dtlab_ui STATIC)
dtlab_options(dtlab_ui)
dtlab_sources(dtlab_ui . HOT "(charts|render)/")
dtlab_moc(dtlab_ui)
target_link_libraries(dtlab_ui
    PUBLIC dtlab_lessons Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Qml Qt6::Svg GIF::GIF ${IMAGEQUANT_LIBRARY})
target_include_directories(dtlab_ui SYSTEM PRIVATE ${IMAGEQUANT_INCLUDE_DIR})

file(GLOB resources CONFIGURE_DEPENDS resources/*)
qt_add_resources(dtlab_ui resources PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${resources})

include(../cmake/fonts.cmake)
if(DTLAB_FONT_FILES)
    qt_add_resources(dtlab_ui fonts PREFIX /fonts OPTIONS --no-compress FILES ${DTLAB_FONT_FILES})
endif()

set(mathjax_parts core adaptors/liteDOM input/tex-base input/tex/extensions/ams input/tex/extensions/newcommand
    input/tex/extensions/boldsymbol input/tex/extensions/color output/svg output/svg/fonts/tex)
list(TRANSFORM mathjax_parts REPLACE "(.+)" "${MATHJAX_FOLDER}/\\1.js")
qt_add_resources(dtlab_ui mathjax PREFIX /mathjax BASE ${MATHJAX_FOLDER} FILES ${mathjax_parts})

file(GLOB dictionaries CONFIGURE_DEPENDS translations/*.po)
foreach(dictionary IN LISTS dictionaries)
    cmake_path(GET dictionary STEM locale)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${locale}.qm)
    add_custom_command(OUTPUT ${compiled} DEPENDS ${dictionary} COMMAND Qt6::lrelease -silent ${dictionary} -qm ${compiled})
    list(APPEND compiled_dictionaries ${compiled})
endforeach()
qt_add_resources(dtlab_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled_dictionaries})
