# Script mode: writes OUTPUT, a list of {"path", "bytes"} initialisers for the TOML files under FOLDER.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*.toml)
set(entries "")
foreach(path IN LISTS paths)
    file(READ ${FOLDER}/${path} text)
    string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
