longrun_library(engine
  HOT "^support/text_decoder"
  LINK PRIVATE
    fmt::fmt hwy::hwy ICU::i18n ICU::uc PkgConfig::nettle PkgConfig::uchardet Threads::Threads $<BUILD_INTERFACE:pcg::pcg>)
