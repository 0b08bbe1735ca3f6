#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "interrupt.hpp"
#include "longrun/games/runs.hpp"
#include "run_program.hpp"

namespace {

unsigned size_of(MPI_Comm group) {
  int size = 1;
  MPI_Comm_size(group, &size);
  return static_cast<unsigned>(size);
}

// Ranks that are not bound to cores would each start a thread for every core of their machine.
unsigned share_of_cores() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  const unsigned neighbours = size_of(machine);
  MPI_Comm_free(&machine);
  return std::clamp(std::thread::hardware_concurrency() / neighbours, 1U, longrun::usable_cores());
}

class MpiCluster final : public longrun::Cluster {
 public:
  [[nodiscard]] unsigned ranks() const override { return size_of(MPI_COMM_WORLD); }
  [[nodiscard]] unsigned threads() const override { return threads_; }

  void send(unsigned rank, const std::string& message) override {
    MPI_Send(message.data(), static_cast<int>(message.size()), MPI_CHAR, static_cast<int>(rank), 0, MPI_COMM_WORLD);
  }

  // It sleeps while it waits, where MPI itself would keep a core busy.
  std::string receive(unsigned rank) override {
    const int source = static_cast<int>(rank);
    MPI_Status status;
    int has_come = 0;
    while (MPI_Iprobe(source, 0, MPI_COMM_WORLD, &has_come, &status) == MPI_SUCCESS && has_come == 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    std::string message(static_cast<std::size_t>(size), '\0');
    MPI_Recv(message.data(), size, MPI_CHAR, source, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

  // A signal to any rank counts as one to the whole program.
  void on_rank_stopped() override { std::raise(SIGTERM); }

 private:
  unsigned threads_ = share_of_cores();
};

}  // namespace

int main(int argc, char** argv) {
  int thread_support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MpiCluster cluster;
  int status = 0;
  if (rank == 0) {
    status = longrun::cli::run_program({argv + 1, argv + argc}, &cluster);
    longrun::dismiss_cluster(cluster);
  } else {
    longrun::cli::word_options_as_flags();
    longrun::work_for_cluster(cluster, longrun::cli::stop_on_signal());
  }
  MPI_Finalize();
  return status;
}
