longrun_sources(longrun_games
  SOURCES
    craps_game.cpp
    line_bet.cpp
    line_kernel.cpp
    reader.cpp
  KERNELS
    line_rows.cpp)
