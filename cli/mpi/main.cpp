#include <mpi.h>

#include <algorithm>
#include <thread>

#include "cli/mpi/ranks.hpp"
#include "cli/program.hpp"

namespace {

// Ranks that are not bound to cores would each start a thread for every core of their machine.
unsigned share_of_cores() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int neighbours = 1;
  MPI_Comm_size(machine, &neighbours);
  MPI_Comm_free(&machine);
  return std::clamp(std::thread::hardware_concurrency() / static_cast<unsigned>(neighbours), 1U,
                    longrun::usable_cores());
}

}  // namespace

int main(int argc, char** argv) {
  int thread_support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  int rank = 0;
  int ranks = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const unsigned threads = share_of_cores();
  int status = 0;
  if (rank == 0) {
    longrun::cli::RankExecutor executor(static_cast<unsigned>(ranks), threads);
    status = longrun::cli::run_program({argv + 1, argv + argc}, executor);
  } else {
    longrun::cli::word_options_as_flags();
    longrun::cli::serve_rank_zero(threads);
  }
  MPI_Finalize();
  return status;
}
