longrun_sources(longrun_games
  SOURCES
    pair_kernel.cpp
    reader.cpp
    roulette_game.cpp
    wheel.cpp)
