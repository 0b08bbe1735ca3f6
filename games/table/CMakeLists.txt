longrun_sources(longrun_games
  SOURCES
    bet_sheet.cpp
    betting_table.cpp)
add_subdirectory(session)
