cmake_minimum_required(VERSION 3.25)
project(Longrun VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Monte Carlo simulation and statistics for casino games")

option(LONGRUN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LONGRUN_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(analysis)
add_subdirectory(games)
add_subdirectory(cli)

if(LONGRUN_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(LONGRUN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
