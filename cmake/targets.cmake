# Gives a target the project's language level, root of includes, and warnings.
function(dtlab_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise /permissive- /bigobj)
        target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_NONSTDC_NO_WARNINGS)
    else()
        # Fused multiply-adds would make results depend on the processor. Nothing reads errno after sqrt.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    endif()
endfunction()

# dtlab_sources(TARGET FOLDER... [HOT REGEX])
#
# Adds every source in and under the folders. Reading Eigen's and Qt's headers, and compiling their templates,
# takes longer than our own code does. So sources are compiled some twenty at a time, in units that include them.
# Those whose path matches HOT hold the inner loops. The rest are compiled with DTLAB_COLD_FLAGS, which is quicker.
function(dtlab_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" HOT "")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.h OUTPUT_VARIABLE header_patterns)
    list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE source_patterns)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${header_patterns})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${source_patterns})
    target_sources(${target} PRIVATE ${headers} ${sources})
    if(NOT DTLAB_UNITY)
        dtlab_precompile(${target})
        return()
    endif()

    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
    if(arg_HOT)
        set(hot ${sources})
        list(FILTER hot INCLUDE REGEX ${arg_HOT})
        list(FILTER sources EXCLUDE REGEX ${arg_HOT})
        dtlab_units(${target} hot "" ${hot})
    endif()
    dtlab_units(${target} cold "$<$<CONFIG:Release>:${DTLAB_COLD_FLAGS}>" ${sources})
endfunction()

# Writes the units of the given sources. A unit ends only where a folder does, so a new file seldom moves others.
function(dtlab_units target kind flags)
    set(number 0)
    set(waiting ${ARGN})
    while(waiting)
        list(POP_FRONT waiting source)
        list(APPEND lines "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${source}\"\n")
        list(LENGTH lines taken)
        list(LENGTH waiting left)
        string(REGEX MATCH "^[^/]*/" folder ${source})
        if(left EQUAL 0 OR (taken GREATER_EQUAL 20 AND left GREATER_EQUAL 10 AND NOT waiting MATCHES "^${folder}"))
            math(EXPR number "${number} + 1")
            set(unit ${PROJECT_BINARY_DIR}/units/${target}/${kind}-${number}.cpp)
            list(JOIN lines "" text)
            file(CONFIGURE OUTPUT ${unit} CONTENT "${text}" @ONLY)
            set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${flags}" SKIP_AUTOGEN ON)
            target_sources(${target} PRIVATE ${unit})
            unset(lines)
        endif()
    endwhile()
endfunction()

# Without units, the large headers are read once for each target. None is ours, so each of ours must still be included.
function(dtlab_precompile target)
    set(definitions $<TARGET_PROPERTY:COMPILE_DEFINITIONS>)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <functional> <map> <memory> <optional> <ranges> <string> <variant> <vector>
        "$<$<BOOL:$<FILTER:$<TARGET_PROPERTY:INCLUDE_DIRECTORIES>,INCLUDE,eigen>>:<Eigen/Geometry$<ANGLE-R>>"
        "$<$<IN_LIST:QT_CORE_LIB,${definitions}>:<QObject$<ANGLE-R>>"
        "$<$<IN_LIST:QT_WIDGETS_LIB,${definitions}>:<QWidget$<ANGLE-R>>"
        "$<$<IN_LIST:QT_TESTLIB_LIB,${definitions}>:<QTest$<ANGLE-R>>")
endfunction()

function(dtlab_moc target)
    # Qt 6.4's moc cannot parse libstdc++'s <concepts>, and needs nothing from it. Nor need it wait for other targets.
    set_target_properties(${target} PROPERTIES
        AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS AUTOGEN_ORIGIN_DEPENDS OFF)
endfunction()
