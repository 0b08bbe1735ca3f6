#include <fmt/format.h>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "serve/api.hpp"
#include "serve/server.hpp"
#include "terminal.hpp"

namespace longrun::cli {
namespace {

constexpr std::uint16_t default_port = 8777;

std::vector<std::string> encodings_from_any_folder(const Arguments& arguments) {
  std::vector<std::string> encodings = arguments.all("--encoding");
  for (std::string& encoding : encodings) {
    if (encoding.find('=') != std::string::npos) {
      encoding = std::filesystem::absolute(encoding).string();
    }
  }
  return encodings;
}

int run_server(const Arguments& arguments) {
  const auto port = static_cast<std::uint16_t>(arguments.count("--port", 0, UINT16_MAX).value_or(default_port));
  const std::stop_token stop = stop_on_signal();
  std::optional<serve::FollowedFile> file;
  if (arguments.has("--game")) {
    const std::string path = arguments.text("--game");
    file.emplace(path, encodings_from_any_folder(arguments),
                 [&arguments](const std::filesystem::path& named) { return read_encoding(arguments, named); });
  }
  serve::Api api(stop, file ? &*file : nullptr);
  serve::serve_until(stop, {.port = port,
                            .answer = [&](const serve::Request& request) { return api.answer(request); },
                            .on_ready =
                                [](const std::string& address) {
                                  print(fmt::format("Open {} in a browser. Ctrl-C stops the server.\n", address));
                                }});
  return exit_signal_base + caught_signal();
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .summary = "Play the games and run the simulator in a browser",
          .options = {{"--game", "FILE", "Open this game file, and follow it as it is saved"},
                      shared("--encoding"),
                      {"--port", "P",
                       fmt::format("The port on 127.0.0.1, or 0 for any free one; by default {}", default_port)}},
          .examples = {"serve", "serve --game my-slot.toml --port 0"},
          .run = run_server};
}

}  // namespace longrun::cli
