#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>

#include "serve/http.hpp"

namespace longrun::cli::serve {

struct ServerOptions {
  /// 0 for any free one.
  std::uint16_t port = 0;
  /// Is called from many threads at once, and only with requests that pass the guards.
  std::function<Reply(const Request&)> answer;
  /// Is given the address, once the port is open.
  std::function<void(const std::string&)> on_ready;
};

/// Serves on 127.0.0.1 until `stop` is requested. Throws SystemError if the port cannot be had.
void serve_until(const std::stop_token& stop, const ServerOptions& options);

}  // namespace longrun::cli::serve
