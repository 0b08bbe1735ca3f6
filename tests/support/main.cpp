// For builds of Catch2 v2 that come without a compiled main.
#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
