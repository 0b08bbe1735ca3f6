longrun_library(games
  COLD
    "^slot/(features/(pick|prize|spins)|mechanics/(mode|paytable|spin_script)|play/(round|tally_layout))\\.cpp$"
  WARM
    "^slot/(fast/lanes/layout|play/(line_signature|tile_automaton|script/recorded_play))\\.cpp$"
  HOT
    "^cards/|^script/game/dealer"
    "^(blackjack|video_poker)/(blackjack_|video_poker_)?(dealer|game|kernels|round|shoe_tally|solver)\\.cpp$"
    "^slot/(fast|features|mechanics|model|play)/"
    "^lua/(constants|keys|library|memory|poker_library|print|program|sandbox|table_pool)"
    "^script/(interpreter|path|pay|trace_steps|traces|game/script_bet)\\.cpp$"
    "^(craps|roulette|script)/.*(kernels?|_game)\\.cpp$"
    "(breakdown_game|part_samples|round_source|slot_lister|session_job)\\.cpp$"
  COLD
    "^(catalogue|compare|file|play|run|sheet|table)/"
    "^(blackjack|video_poker)/(blackjack_|video_poker_)?(chart_file|count_findings|exact_tables|narrator|reader|ruleset)\\.cpp$"
    "^slot/(file/|machine/|report/(rounds|run|sheet)/|[^/]*$)"
    "^slot/(export/(export_books|upload_checks)|report/audit/|estimate/part_rounds)"
    "^(audit/generator_audit|script/game/script_audit)"
    "^slot/exact/(bet_solver|carried_figures|features/endless_features|missing_figures|round_figures)"
    "^slot/tune/(bet_returns|reel_layout|saved_game|symbol_counts|targets|tune|tuner)\\.cpp$"
    "^lua/(parameters|quick_code|source|strategies|tokens|traced_code)"
    "^session/(comparison|session_percentiles)"
    "^(craps|roulette|script|session)/.*(_file|_findings|_model|_names|narrator|narration|_reader|_report|_ruleset|_words)\\.cpp$"
    "^(craps/(bets|outcomes)|roulette/(board|rules)|script/game/(carrying_solver|script_rules|strategy_table))\\.cpp$"
  LINK
    PUBLIC longrun::analysis
    PRIVATE fmt::fmt hwy::hwy ${longrun_lua} PkgConfig::libzstd tomlplusplus::tomlplusplus $<BUILD_INTERFACE:tsl::robin_map>)
longrun_embed(longrun_games_cold embedded_data ${PROJECT_SOURCE_DIR}/data games/* strategies/*)
