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

# Adds every source under the given folders, compiled as one unity file per folder:
# Eigen's and Qt's headers take longer to read than our own code does.
function(dtlab_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        string(MAKE_C_IDENTIFIER ${folder} group)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

function(dtlab_moc target)
    # Qt 6.4's moc cannot parse libstdc++'s <concepts>, and needs nothing from it.
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
endfunction()
