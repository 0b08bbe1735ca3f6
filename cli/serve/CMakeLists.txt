target_sources(longrun_cli PRIVATE api.cpp live_run.cpp messages.cpp page.cpp run_store.cpp server.cpp)
longrun_embed(longrun_cli page_files ${CMAKE_CURRENT_SOURCE_DIR}/page *.css *.html *.js *.svg)
target_link_libraries(longrun_cli PRIVATE httplib::httplib nlohmann_json::nlohmann_json)
