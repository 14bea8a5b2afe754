# Script mode: builds and runs the examples of README.md and docs/library.md as another project would, with
# Qt out of reach. WAY is find_package or FetchContent. Each example must print what the manual says it does.
cmake_minimum_required(VERSION 3.25)
set(work ${BUILD}/library-${WAY})
file(REMOVE_RECURSE ${work})

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The first block in this language that holds this word.
function(block_of text language word result)
    if(NOT text MATCHES "```${language}\n([^`]*${word}[^`]*)```")
        message(FATAL_ERROR "The manual has no ${language} block with ${word}.")
    endif()
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

file(READ ${SOURCE}/README.md readme)
file(READ ${SOURCE}/docs/library.md manual)
block_of("${manual}" cmake ${WAY} gets_dtlab)
block_of("${readme}" cpp main spring)
block_of("${manual}" cpp backwardEuler stiff)
block_of("${manual}" cpp Simulation crate)

set(project "cmake_minimum_required(VERSION 3.25)\nproject(app CXX)\n${gets_dtlab}")
file(WRITE ${work}/app/main.cpp "${spring}")
foreach(example stiff crate)
    file(WRITE ${work}/app/${example}.cpp "${${example}}")
    string(APPEND project "add_executable(${example} ${example}.cpp)\n"
        "target_link_libraries(${example} PRIVATE dtlab::core)\n")
endforeach()

# Each header that the manual lists stands alone once installed. A fetched one need only be found.
string(REGEX MATCHALL "\n\\| `[a-z0-9_]+\\.h`" listed "${manual}")
list(TRANSFORM listed REPLACE "[\n|` ]" "")
foreach(header IN LISTS listed)
    if(WAY STREQUAL find_package)
        file(WRITE ${work}/app/${header}.cpp "#include <dtlab/${header}>\n")
        string(APPEND project "target_sources(app PRIVATE ${header}.cpp)\n")
    else()
        file(APPEND ${work}/app/main.cpp "#include <dtlab/${header}>\n")
    endif()
endforeach()

if(WAY STREQUAL FetchContent AND UNIX)
    string(APPEND project "set_property(TARGET dtlab_core PROPERTY CXX_COMPILER_LAUNCHER\n"
        "    \"${CMAKE_CURRENT_LIST_DIR}/reuse_object\" \"${BUILD}/core\")\n")
endif()
file(WRITE ${work}/app/CMakeLists.txt "${project}")

if(WAY STREQUAL find_package)
    run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${work}/prefix --component library)
    file(GLOB installed RELATIVE ${work}/prefix/include/dtlab ${work}/prefix/include/dtlab/*)
    list(SORT listed)
    if(NOT installed STREQUAL listed)
        message(FATAL_ERROR "Installed are ${installed}, but the manual lists ${listed}.")
    endif()
    set(where -DCMAKE_PREFIX_PATH=${work}/prefix)
else()
    # A repository of its own, so that what is tested is the working copy.
    file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/cmake ${SOURCE}/core DESTINATION ${work}/dtlab)
    set(git git -C ${work}/dtlab -c user.name=test -c user.email=test@dtlab.invalid -c commit.gpgsign=false)
    run(${git} init --quiet --initial-branch=main)
    run(${git} add .)
    run(${git} commit --quiet --message=dtlab)
    set(where -DDTLAB_URL=file://${work}/dtlab)
endif()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
run(${CMAKE_COMMAND} -S ${work}/app -B ${work}/build -G ${GENERATOR} ${where} --no-warn-unused-cli
    -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_CXX_FLAGS=${FLAGS}" -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON
    "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${work}/bin>")
run(${CMAKE_COMMAND} --build ${work}/build --parallel ${cores})

set(app "${spring}")
foreach(example app stiff crate)
    execute_process(COMMAND ${work}/bin/${example} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
    string(STRIP "${printed}" printed)
    string(FIND "${${example}}" "// Prints ${printed}\n" found)
    if(found EQUAL -1)
        message(FATAL_ERROR "The example prints \"${printed}\", which is not what it says:\n${${example}}")
    endif()
endforeach()
file(REMOVE_RECURSE ${work})
