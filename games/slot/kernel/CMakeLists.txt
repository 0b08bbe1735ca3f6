longrun_sources(longrun_games
  SOURCES
    byte_kernel.cpp
    kernels.cpp
  KERNELS
    byte_classes.cpp)
