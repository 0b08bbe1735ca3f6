#include "run_program.hpp"

#include <csignal>
#include <exception>
#include <new>

#include "commands/commands.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "terminal.hpp"

namespace longrun::cli {

void word_options_as_flags() { set_wording(flag_wording()); }

std::vector<Command> all_commands(Cluster* cluster) {
  return {run_command(cluster), exact_command(),  tune_command(),   compare_command(),
          play_command(),       rounds_command(), export_command(), session_command(cluster),
          audit_command(),      merge_command(),  serve_command(),  list_command(),
          rng_command(),        bench_command()};
}

int run_program(std::vector<std::string> words, Cluster* cluster) {
  // A write past the file-size limit then fails like any other, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);
  word_options_as_flags();
  try {
    return dispatch(all_commands(cluster), std::move(words));
  } catch (const InputError& error) {
    complain(error.what());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return exit_system_failed;
}

}  // namespace longrun::cli
