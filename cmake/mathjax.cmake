# Sets MATHJAX_FOLDER to the es5 folder of MathJax, which typesets the formulas.
# Debian 12 has no package of this version, so it comes from npm unless a local copy is named.
set(mathjax_version 3.2.2)
set(mathjax_sha256 1b9c0a1c44df864e915690558e72adb9cc5203360daefd385084ced3b6c64c09)
set(DTLAB_MATHJAX_ARCHIVE "" CACHE FILEPATH "A local mathjax-${mathjax_version}.tgz, for offline builds")

set(mathjax_home ${PROJECT_BINARY_DIR}/mathjax)
set(MATHJAX_FOLDER ${mathjax_home}/package/es5)
if(EXISTS ${mathjax_home}/unpacked)
    return()
endif()

file(MAKE_DIRECTORY ${mathjax_home})
set(archive ${DTLAB_MATHJAX_ARCHIVE})
if(NOT archive)
    find_program(NPM NAMES npm.cmd npm REQUIRED)
    execute_process(COMMAND ${NPM} pack --silent mathjax@${mathjax_version}
        WORKING_DIRECTORY ${mathjax_home} RESULT_VARIABLE failed OUTPUT_QUIET)
    if(failed)
        message(FATAL_ERROR "npm could not fetch MathJax. Without a network, set DTLAB_MATHJAX_ARCHIVE.")
    endif()
    set(archive ${mathjax_home}/mathjax-${mathjax_version}.tgz)
endif()

file(SHA256 ${archive} found)
if(NOT found STREQUAL mathjax_sha256)
    message(FATAL_ERROR "${archive} is not MathJax ${mathjax_version}: its SHA-256 is ${found}.")
endif()
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${mathjax_home})
file(TOUCH ${mathjax_home}/unpacked)
