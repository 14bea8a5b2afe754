# cpack runs this between installing the program and compressing it. It adds what a bare system lacks.
cmake_minimum_required(VERSION 3.25)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(top ${CPACK_TEMPORARY_DIRECTORY})

# There is no plugin for OpenGL, which dtlab does not draw with, so the host's graphics drivers are never loaded beside
# our older libraries. Nor is there one for Wayland, which needs those drivers even for its title bars. Xwayland serves.
set(plugins
    platforms/libqxcb.so
    platforms/libqoffscreen.so
    iconengines/libqsvgicon.so
    imageformats/libqgif.so
    imageformats/libqjpeg.so
    imageformats/libqsvg.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so
    platforminputcontexts/libfcitx5platforminputcontextplugin.so
    platforminputcontexts/libibusplatforminputcontextplugin.so)
set(fonts
    /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf
    /usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf # For the Greek that Latin Modern lacks.
    /usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf
    /usr/share/fonts/truetype/wqy/wqy-microhei.ttc)
# glibc must match the host's loader. Every system has the C++ runtime too, and a later one serves an earlier program.
set(host_libraries [[^ld-linux]] [[^lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s)\.so]])

# Copies one of this system's files to a path in the archive, and lists it in `originals`, for its licence.
function(bundle file destination)
    file(REAL_PATH ${file} original)
    configure_file(${original} ${top}/${destination} COPYONLY NO_SOURCE_PERMISSIONS)
    set(originals ${originals} ${original} PARENT_SCOPE)
endfunction()

function(run)
    execute_process(COMMAND ${ARGV} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

# Plugins, fonts and Qt's own Chinese.
foreach(plugin IN LISTS plugins)
    bundle(${CPACK_DTLAB_QT_PLUGINS}/${plugin} lib/plugins/${plugin})
endforeach()
foreach(font IN LISTS fonts)
    cmake_path(GET font FILENAME name)
    bundle(${font} share/fonts/${name})
endforeach()
bundle(${CPACK_DTLAB_QT_TRANSLATIONS}/qtbase_zh_CN.qm share/translations/qtbase_zh_CN.qm)
file(COPY ${here}/qt.conf DESTINATION ${top}/bin)
file(COPY ${here}/fonts.conf DESTINATION ${top}/share/fonts)
file(COPY ${CPACK_DTLAB_FONTS_LIBRARY} DESTINATION ${top}/lib)

# The libraries that the program and the plugins need.
list(TRANSFORM plugins PREPEND ${CPACK_DTLAB_QT_PLUGINS}/)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${top}/bin/dtlab MODULES ${plugins} ${CPACK_DTLAB_FONTS_LIBRARY}
    PRE_EXCLUDE_REGEXES ${host_libraries} RESOLVED_DEPENDENCIES_VAR libraries)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    bundle(${library} lib/${name})
endforeach()

# An RPATH, unlike a RUNPATH, also holds for what the libraries and plugins need, so they stay as they were packaged.
# It also comes before LD_LIBRARY_PATH, which may name another Qt.
cmake_path(GET CPACK_DTLAB_FONTS_LIBRARY FILENAME fonts_library)
run(${CPACK_DTLAB_PATCHELF} --add-needed ${fonts_library} ${top}/bin/dtlab)
run(${CPACK_DTLAB_PATCHELF} --force-rpath --set-rpath [[$ORIGIN/../lib]] ${top}/bin/dtlab)

# The licence and version of each package that gave a file. dpkg may know /usr/lib by its older name, /lib.
list(TRANSFORM originals REPLACE "^/usr/" "*/")
run(dpkg-query --search ${originals})
string(REGEX REPLACE ": /[^\n]*\n" ";" packages "${output}")
list(REMOVE_ITEM packages "")
list(REMOVE_DUPLICATES packages)
run(dpkg-query --show [[--showformat=${Package} ${Version}, from ${source:Package} ${source:Version}\n]] ${packages})
set(package_versions "${output}")
cmake_host_system_information(RESULT distribution QUERY DISTRIB_PRETTY_NAME)
configure_file(${here}/licences.txt.in ${top}/licences/README.txt @ONLY)
list(TRANSFORM packages REPLACE ":.*" "") # The architecture.
foreach(package IN LISTS packages)
    bundle(/usr/share/doc/${package}/copyright licences/${package}.txt)
endforeach()
file(COPY /usr/share/common-licenses DESTINATION ${top}/licences)

# The manual moves to the top, where a newcomer looks first.
file(RENAME ${top}/share/doc/dtlab/copyright ${top}/licences/dtlab.txt)
file(COPY ${top}/share/doc/dtlab/ ${CPACK_DTLAB_SOURCE}/LICENSE ${here}/add-to-menu DESTINATION ${top} PATTERN *.gz EXCLUDE)
file(REMOVE_RECURSE ${top}/share/doc)
file(CREATE_LINK bin/dtlab ${top}/dtlab SYMBOLIC)
