longrun_library(games
  SOURCES
    src/auditor.cpp
    src/built_in.cpp
    src/catalogue.cpp
    src/file_value.cpp
    src/game_file.cpp
    src/narrator.cpp
    src/recipe.cpp
    src/registry.cpp
    src/ruleset.cpp
    src/task.cpp
    src/toml_parser.cpp)
target_link_libraries(longrun_games
  PUBLIC longrun::analysis
  PRIVATE fmt::fmt hwy::hwy tomlplusplus::tomlplusplus)
longrun_embed(longrun_games embedded_data ${PROJECT_SOURCE_DIR}/data games/* strategies/*)

add_subdirectory(craps)
add_subdirectory(play)
add_subdirectory(roulette)
add_subdirectory(slot)
add_subdirectory(table)
add_subdirectory(table/lua)
