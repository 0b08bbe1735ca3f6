#include "program.hpp"

#include <algorithm>
#include <csignal>
#include <exception>
#include <new>

#include "commands/commands.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

class FlagWording final : public Wording {
 public:
  [[nodiscard]] std::string option(std::string_view name) const override {
    std::string flag = "--" + std::string(name);
    std::ranges::replace(flag, '_', '-');
    return flag;
  }

  [[nodiscard]] std::string options(const std::vector<OptionValue>& values) const override {
    std::string text;
    for (const auto& [name, value] : values) {
      text.append(text.empty() ? "" : " ").append(option(name)).append(" ").append(value);
    }
    return text;
  }

  [[nodiscard]] std::string command(std::string_view name, const std::vector<OptionValue>& values) const override {
    return "'simulate " + std::string(name) + (values.empty() ? "" : " " + options(values)) + "'";
  }
};

}  // namespace

void word_options_as_flags() { set_wording(std::make_shared<FlagWording>()); }

std::vector<Command> all_commands(Cluster* cluster) {
  return {run_command(cluster), exact_command(),          tune_command(),  compare_command(),
          play_command(),       session_command(cluster), audit_command(), merge_command(),
          serve_command(),      list_command(),           rng_command(),   bench_command()};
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
