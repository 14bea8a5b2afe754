include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(fmt)
find_dependency(tomlplusplus)

include(${CMAKE_CURRENT_LIST_DIR}/dtlabTargets.cmake)
