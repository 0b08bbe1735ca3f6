#include "cli/program.hpp"

#include <csignal>
#include <exception>
#include <new>

#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::cli {

std::vector<Command> all_commands(BlockExecutor& executor) {
  return {run_command(executor),     exact_command(), play_command(),
          session_command(executor), audit_command(), merge_command(),
          serve_command(),           list_command(),  rng_command()};
}

int run_program(std::vector<std::string> words, BlockExecutor& executor) {
  // A write past the file-size limit then fails like any other, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return dispatch(all_commands(executor), std::move(words));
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
