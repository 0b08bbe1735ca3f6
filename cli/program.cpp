#include "cli/program.hpp"

#include <csignal>
#include <exception>
#include <new>

#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {

std::vector<Command> all_commands(Crew& crew) {
  return {run_command(crew), exact_command(), play_command(), session_command(crew), audit_command(),
          merge_command(),   serve_command(), list_command(), rng_command()};
}

int run_program(std::vector<std::string> words, Crew& crew) {
  // A write past the file-size limit then fails like any other, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return dispatch(all_commands(crew), std::move(words));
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
