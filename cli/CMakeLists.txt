add_library(longrun_cli STATIC
  arguments.cpp
  commands/audit.cpp
  command_line.cpp
  commands/exact.cpp
  commands/list.cpp
  commands/merge.cpp
  commands/play.cpp
  commands/rng.cpp
  commands/run.cpp
  commands/serve.cpp
  commands/session.cpp
  dispatch.cpp
  interrupt.cpp
  long_command.cpp
  options.cpp
  output.cpp
  program.cpp
  terminal.cpp)
longrun_configure(longrun_cli)
# No time is spent here, and its libraries are slow to optimise.
target_compile_options(longrun_cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(longrun_cli PUBLIC longrun::games PRIVATE CLI11::CLI11 fmt::fmt)
add_subdirectory(serve)

add_executable(simulate main.cpp)
longrun_configure(simulate)
target_link_libraries(simulate PRIVATE longrun_cli)

if(MPI_CXX_FOUND)
  add_executable(simulate-mpi mpi/main.cpp mpi/messages.cpp mpi/ranks.cpp)
  longrun_configure(simulate-mpi)
  target_link_libraries(simulate-mpi PRIVATE longrun_cli MPI::MPI_CXX)
endif()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_executable(write-manual manual/main.cpp)
  longrun_configure(write-manual)
  target_link_libraries(write-manual PRIVATE longrun_cli fmt::fmt)
  add_custom_command(OUTPUT simulate.1 simulate.bash COMMAND write-manual DEPENDS write-manual)
  add_custom_target(manual ALL DEPENDS simulate.1 simulate.bash)
endif()
