find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# One program for each folder, with one ctest entry for each <name>_test.cpp in it.
function(dtlab_tests folder)
    set(target ${folder}_tests)
    add_executable(${target} support/main.cpp)
    dtlab_options(${target})
    dtlab_folders(${target} ${folder})
    dtlab_moc(${target})
    set_source_files_properties(support/main.cpp PROPERTIES UNITY_GROUP main)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE DTLAB_SOURCE="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE Qt6::Test ${ARGN})

    file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${folder}/*_test.cpp)
    foreach(file IN LISTS files)
        string(REPLACE _test.cpp "" name ${file})
        add_test(NAME ${folder}/${name} COMMAND ${target} ${name})
    endforeach()
endfunction()

dtlab_tests(core dtlab::core rapidcheck)

if(DTLAB_APP)
    dtlab_tests(lessons dtlab_lessons)
    dtlab_tests(ui dtlab_ui Qt6::Svg)

    dtlab_tests(app Qt6::Gui)
    add_dependencies(app_tests dtlab)
    target_compile_definitions(app_tests PRIVATE DTLAB_PROGRAM="$<TARGET_FILE:dtlab>")
endif()
