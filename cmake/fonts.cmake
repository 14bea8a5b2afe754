# Sets DTLAB_FONT_FILES to the typefaces that are compiled in, so that a figure is the same on every machine:
# Inter for text, and Latin Modern Roman for the serif style.
set(DTLAB_FONT_FOLDER "" CACHE PATH "A folder with the .otf files of Inter and Latin Modern Roman")

set(font_names
    Inter-Regular Inter-Italic Inter-Medium Inter-MediumItalic Inter-SemiBold Inter-SemiBoldItalic Inter-Bold Inter-BoldItalic
    lmroman10-regular lmroman10-italic lmroman10-bold lmroman10-bolditalic)
foreach(name IN LISTS font_names)
    find_file(font_${name} ${name}.otf NO_CACHE NO_DEFAULT_PATH PATHS ${DTLAB_FONT_FOLDER}
        /usr/share/fonts/opentype/inter /usr/share/texmf/fonts/opentype/public/lm)
    if(font_${name})
        set_source_files_properties(${font_${name}} PROPERTIES QT_RESOURCE_ALIAS ${name}.otf)
        list(APPEND DTLAB_FONT_FILES ${font_${name}})
    else()
        list(APPEND missing_fonts ${name}.otf)
    endif()
endforeach()

if(missing_fonts)
    list(JOIN missing_fonts ", " missing_fonts)
    message(WARNING "These fonts were not found, so dtlab will use the system's, and its figures may differ from "
        "other people's: ${missing_fonts}. Put them in a folder, and name it in DTLAB_FONT_FOLDER.")
endif()
