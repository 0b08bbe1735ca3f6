longrun_library(engine)
target_link_libraries(longrun_engine PRIVATE
  fmt::fmt hwy::hwy ICU::i18n ICU::uc PkgConfig::nettle PkgConfig::uchardet Threads::Threads $<BUILD_INTERFACE:pcg::pcg>)
