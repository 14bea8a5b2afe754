cmake_minimum_required(VERSION 3.25)
project(dtlab VERSION 0.1.0 DESCRIPTION "See how simulations step through time" LANGUAGES CXX)

option(DTLAB_APP "Build the application; without it, only dtlab::core, which needs no Qt" ${PROJECT_IS_TOP_LEVEL})
option(DTLAB_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DTLAB_INSTALL "Add the rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(DTLAB_BENCH "Build the benchmarks, whose peers are large" OFF)
option(DTLAB_UNITY "Compile many sources at a time: quicker for a whole build, slower after one edit" ON)
if(NOT MSVC)
    set(DTLAB_COLD_FLAGS -O1 CACHE STRING "In a release build, the added flags for code without inner loops")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # A static library need not wait for those that it uses.

include(cmake/targets.cmake)

add_subdirectory(core)

if(DTLAB_APP)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Charts LinguistTools Qml Svg Widgets)
    include(cmake/mathjax.cmake)
    add_subdirectory(lessons)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()

if(DTLAB_INSTALL)
    add_subdirectory(packaging)
endif()

if(DTLAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
