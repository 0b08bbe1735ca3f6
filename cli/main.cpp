#include <csignal>
#include <exception>
#include <new>

#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "longrun/engine/errors.hpp"

int main(int argc, char** argv) {
  using namespace longrun::cli;
  // A write past the file-size limit then fails like any other, and is reported.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return dispatch({run_command(), exact_command(), play_command(), session_command(), audit_command(),
                     serve_command(), list_command(), rng_command()},
                    {argv + 1, argv + argc});
  } catch (const longrun::InputError& error) {
    complain(error.what());
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return exit_system_failed;
}
