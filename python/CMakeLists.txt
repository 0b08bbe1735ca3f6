# The native module of the Python package. pip starts here, and the libraries are built with it unless Longrun_ROOT
# names a prefix in which they are installed.
cmake_minimum_required(VERSION 3.25)
project(LongrunPython LANGUAGES CXX)

if(Longrun_ROOT)
  find_package(Longrun REQUIRED)
  include(../cmake/Targets.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(.. longrun EXCLUDE_FROM_ALL)
endif()

find_package(Python QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "Install Python's headers first (python3-dev on Debian)")
endif()
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(_native NO_EXTRAS ${sources})
longrun_configure(_native)
target_link_libraries(_native PRIVATE longrun::games)
# Another module in the process may have its own copy of anything that these libraries define.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS _native DESTINATION longrun COMPONENT python)
