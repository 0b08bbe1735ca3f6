longrun_library(analysis
  SOURCES
    src/assessment.cpp
    src/claims.cpp
    src/count_test.cpp
    src/csv_writer.cpp
    src/distributions.cpp
    src/exact.cpp
    src/figures.cpp
    src/fourier.cpp
    src/goodness_of_fit.cpp
    src/histogram.cpp
    src/html/markup.cpp
    src/html/page.cpp
    src/markov_chain.cpp
    src/measures.cpp
    src/model.cpp
    src/numbers.cpp
    src/report.cpp
    src/report_tree.cpp
    src/report_view.cpp
    src/run_fields.cpp
    src/simulation.cpp
    src/sparse_chain.cpp
    src/stepped_chain.cpp
    src/sum_law.cpp
    src/table_cells.cpp
    src/table_reader.cpp
    src/text_decoder.cpp
    src/text_file.cpp
    src/text_writer.cpp
    src/tilted_tail.cpp
    src/verdicts.cpp
    src/volatility.cpp)
target_compile_definitions(longrun_analysis PRIVATE LONGRUN_VERSION="${PROJECT_VERSION}")
target_link_libraries(longrun_analysis
  PUBLIC longrun::engine PkgConfig::gmpxx
  PRIVATE Boost::headers Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json pcg::pcg)
