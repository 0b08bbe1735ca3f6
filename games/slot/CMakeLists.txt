longrun_sources(longrun_games
  SOURCES
    byte_kernel.cpp
    machine.cpp
    reader.cpp
    slot_game.cpp
  KERNELS
    byte_classes.cpp)
