longrun_sources(longrun_games
  SOURCES
    reader.cpp)
