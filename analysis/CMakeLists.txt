longrun_library(analysis
  HOT
    "^audit/(outcome_(counts|order)|logs/outcome_log|sequence/(duplicates|sequence_checks|range_checks))"
  COLD
    "^audit/(count_checks|unpayable_wins)"
    "^audit/logs/(count_layout|meter_odds|outcome_sample|stake_checks|stake_columns)"
    "^benchmark/benchmark"
    "^report/([^/]*|(csv|html|text|xlsx)/.*)$"
    "^stats/(assessment|claims|convergence|dependence|distributions|measures|precision|run_fields|simulation|verdicts|volatility)"
    "^tables/(cell_|workbook|xml_archive)"
  LINK
    PUBLIC longrun::engine PkgConfig::gmpxx
    PRIVATE fmt::fmt PkgConfig::expat PkgConfig::libzip PkgConfig::xlsxwriter
      $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
      $<BUILD_INTERFACE:pcg::pcg>)
target_compile_definitions(longrun_analysis_cold PRIVATE LONGRUN_VERSION="${PROJECT_VERSION}")
