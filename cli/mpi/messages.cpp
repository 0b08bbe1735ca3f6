#include "cli/mpi/messages.hpp"

#include <mpi.h>

#include <thread>

namespace longrun::cli {

void send_record(int rank, const Record& record) {
  const std::string bytes = record.bytes();
  MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_CHAR, rank, 0, MPI_COMM_WORLD);
}

Record receive_record(int rank) {
  MPI_Status status;
  int has_come = 0;
  while (MPI_Iprobe(rank, 0, MPI_COMM_WORLD, &has_come, &status) == MPI_SUCCESS && has_come == 0) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  int size = 0;
  MPI_Get_count(&status, MPI_CHAR, &size);
  std::string bytes(static_cast<std::size_t>(size), '\0');
  MPI_Recv(bytes.data(), size, MPI_CHAR, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return Record(bytes);
}

}  // namespace longrun::cli
