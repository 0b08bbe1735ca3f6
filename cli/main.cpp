#include "run_program.hpp"

int main(int argc, char** argv) { return longrun::cli::run_program({argv + 1, argv + argc}, nullptr); }
