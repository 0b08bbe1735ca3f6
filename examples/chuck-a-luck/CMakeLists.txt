cmake_minimum_required(VERSION 3.25)
project(ChuckALuck LANGUAGES CXX)

# An installed Longrun is used unless -DLONGRUN_GIT=URL names a repository to fetch it from.
if(LONGRUN_GIT)
  set(LONGRUN_TAG main CACHE STRING "The branch, tag or commit to fetch")
  include(FetchContent)
  FetchContent_Declare(Longrun GIT_REPOSITORY ${LONGRUN_GIT} GIT_TAG ${LONGRUN_TAG})
  FetchContent_MakeAvailable(Longrun)
else()
  find_package(Longrun 0.1 REQUIRED)
endif()

add_executable(chuck-a-luck chuck_a_luck.cpp)
target_link_libraries(chuck-a-luck PRIVATE longrun::analysis)
