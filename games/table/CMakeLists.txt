longrun_sources(longrun_games
  SOURCES
    betting_table.cpp)
