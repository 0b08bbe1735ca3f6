longrun_sources(simulate SOURCES api.cpp live_run.cpp messages.cpp page.cpp run_book.cpp server.cpp)
longrun_embed(simulate page_files ${CMAKE_CURRENT_SOURCE_DIR}/page *.css *.html *.js *.svg)
target_link_libraries(simulate PRIVATE PkgConfig::httplib nlohmann_json::nlohmann_json)
