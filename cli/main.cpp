#include "cli/program.hpp"

int main(int argc, char** argv) {
  longrun::BlockExecutor own_threads;
  return longrun::cli::run_program({argv + 1, argv + argc}, own_threads);
}
