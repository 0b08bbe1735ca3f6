#pragma once

// Requests and replies as plain data, which keeps Asio and Beast in server.cpp.

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace longrun::cli::serve {

struct Request {
  std::string method;
  std::string path;
  std::string body;
  /// Whether the client has hung up.
  std::function<bool()> is_abandoned;
};

/// Sends part of a reply. Returns false once the client has gone.
using Send = std::function<bool(std::string_view)>;

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  /// In place of `body`, for a reply that is sent as it is made.
  std::function<void(const Send&)> stream;
  /// The content security policy. The page's frame may be sent a refusal in place of a report.
  std::string policy = "default-src 'none'; frame-ancestors 'self'";
  /// With status 405, the methods that the address does take.
  std::string allowed_methods;
};

/// What makes the reply at an address. It is empty if the address has none.
using Handler = std::function<Reply()>;

/// A request that is turned down with this status. An InputError stands for status 400.
class Refusal : public std::runtime_error {
 public:
  Refusal(int http_status, const std::string& reason) : std::runtime_error(reason), status(http_status) {}

  int status;
};

[[noreturn]] inline void refuse_while_stopping() { throw Refusal(503, "the server is stopping"); }

}  // namespace longrun::cli::serve
