#pragma once

// One request and its reply in HTTP/1.1. A connection carries no more than that, or the unread body of a refused
// request could be taken for the next one.

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "serve/http.hpp"
#include "serve/socket.hpp"

namespace longrun::cli::serve {

/// How long a client may take to send its whole request, and to take each part of the reply.
inline constexpr std::chrono::seconds max_client_wait(10);

struct RequestHead {
  std::string method;
  /// Decoded, and without any query.
  std::string path;
  /// By name, in lower case. The values of a repeated field are joined by commas.
  std::map<std::string, std::string> fields;
  std::optional<std::uint64_t> body_length;

  /// In lower case. Empty if there is no such field.
  [[nodiscard]] std::string field(const std::string& name) const;
};

class Exchange {
 public:
  explicit Exchange(const Socket& socket) : socket_(socket) {}

  /// These throw Refusal for a request that is malformed, too large or too slow.
  RequestHead read_head();
  std::string read_body(const RequestHead& head);

  /// A reply is always whole, whatever `Range` asks for, and is never compressed.
  void send(const Reply& reply) const;

 private:
  /// Adds to `unread_`, and returns by how many bytes.
  std::size_t receive_more();

  const Socket& socket_;
  Deadline deadline_ = std::chrono::steady_clock::now() + max_client_wait;
  std::string unread_;
  bool wants_body_ = true;
};

}  // namespace longrun::cli::serve
