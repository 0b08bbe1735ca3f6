# The program sees its own folder and the installed headers, and not the root that holds the libraries' private ones.
function(longrun_configure_cli target)
  longrun_configure(${target})
  longrun_optimise(${target} Og)
  set_target_properties(${target} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp serve/*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(longrun_cli STATIC ${sources})
longrun_configure_cli(longrun_cli)
longrun_embed(longrun_cli page_files ${CMAKE_CURRENT_SOURCE_DIR}/serve/page *.css *.html *.js *.svg)
target_link_libraries(longrun_cli
  PUBLIC longrun::games
  PRIVATE Boost::headers CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

# This target is all that `cmake --install` needs.
add_custom_target(installable)

add_executable(simulate main.cpp)
longrun_configure_cli(simulate)
target_link_libraries(simulate PRIVATE longrun_cli)
add_dependencies(installable simulate)

if(MPI_CXX_FOUND)
  add_executable(simulate-mpi mpi/main.cpp)
  longrun_configure_cli(simulate-mpi)
  target_link_libraries(simulate-mpi PRIVATE longrun_cli MPI::MPI_CXX)
  add_dependencies(installable simulate-mpi)
endif()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_executable(write-manual manual/main.cpp)
  longrun_configure_cli(write-manual)
  target_link_libraries(write-manual PRIVATE longrun_cli fmt::fmt)
  add_custom_command(OUTPUT simulate.1 simulate.bash COMMAND write-manual DEPENDS write-manual)
  add_custom_target(manual ALL DEPENDS simulate.1 simulate.bash)
  add_dependencies(installable manual)
endif()
