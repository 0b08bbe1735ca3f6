longrun_sources(longrun_games
  SOURCES
    exact/hits.cpp
    line_automaton.cpp
    machine.cpp
    rules/combination.cpp
    rules/lines.cpp
    rules/patterns.cpp
    rules/round.cpp
    rules/spin.cpp
    rules/ways.cpp
    slot_game.cpp
    slot_rules.cpp)

add_subdirectory(file)
add_subdirectory(kernel)
