longrun_library(analysis)
target_compile_definitions(longrun_analysis PRIVATE LONGRUN_VERSION="${PROJECT_VERSION}")
target_link_libraries(longrun_analysis
  PUBLIC longrun::engine PkgConfig::gmpxx
  PRIVATE fmt::fmt PkgConfig::expat PkgConfig::libzip PkgConfig::xlsxwriter
    "$<BUILD_INTERFACE:Boost::headers;Eigen3::Eigen;nlohmann_json::nlohmann_json;pcg::pcg>")
