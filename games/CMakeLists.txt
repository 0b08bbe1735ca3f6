longrun_library(games)
target_link_libraries(longrun_games
  PUBLIC longrun::analysis
  PRIVATE fmt::fmt hwy::hwy ${longrun_lua} tomlplusplus::tomlplusplus $<BUILD_INTERFACE:tsl::robin_map>)
longrun_embed(longrun_games embedded_data ${PROJECT_SOURCE_DIR}/data games/* strategies/*)
