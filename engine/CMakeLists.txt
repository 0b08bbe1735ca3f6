longrun_library(engine
  SOURCES
    src/atomic_file.cpp
    src/cores.cpp
    src/draw_layouts.cpp
    src/draws.cpp
    src/game.cpp
    src/interleaved_streams.cpp
    src/isa.cpp
    src/runner.cpp
    src/stream.cpp
    src/tally.cpp
    src/text.cpp
  KERNELS
    src/half_word_draws.cpp
    src/leapfrog.cpp)
target_link_libraries(longrun_engine PRIVATE fmt::fmt hwy::hwy pcg::pcg Threads::Threads)
