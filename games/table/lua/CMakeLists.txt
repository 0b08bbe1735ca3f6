longrun_sources(longrun_games
  SOURCES
    constants.cpp
    game_object.cpp
    keys.cpp
    library.cpp
    memory.cpp
    sandbox.cpp
    script.cpp
    seat.cpp
    strategies.cpp)
target_link_libraries(longrun_games PRIVATE PkgConfig::lua)
