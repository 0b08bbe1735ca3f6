add_executable(simulate
  arguments.cpp
  commands/audit.cpp
  commands/exact.cpp
  commands/list.cpp
  commands/play.cpp
  commands/rng.cpp
  commands/run.cpp
  commands/session.cpp
  dispatch.cpp
  interrupt.cpp
  main.cpp
  options.cpp
  output.cpp
  terminal.cpp
  watched_run.cpp)
longrun_configure(simulate)
target_link_libraries(simulate PRIVATE longrun::games CLI11::CLI11 fmt::fmt)
