add_executable(longrun-bench
  audit.cpp
  cases.cpp
  commands.cpp
  games.cpp
  generators.cpp
  long_runs.cpp
  main.cpp
  plain_feature_slots.cpp
  plain_loops.cpp
  plain_slots.cpp
  python.cpp
  scripts.cpp
  sessions.cpp)
longrun_configure(longrun-bench)
target_compile_definitions(longrun-bench PRIVATE SIMULATE_PATH="$<TARGET_FILE:simulate>" BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(longrun-bench PRIVATE longrun::games benchmark::benchmark fmt::fmt pcg::pcg)
add_dependencies(longrun-bench simulate)
