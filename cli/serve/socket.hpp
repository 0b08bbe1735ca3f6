#pragma once

// TCP on the loopback address, where no wait lasts past its deadline or the server's end.

#include <chrono>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

namespace longrun::cli::serve {

inline constexpr const char* loopback = "127.0.0.1";

using Deadline = std::chrono::steady_clock::time_point;

/// Its methods may be called from several threads at once.
class Socket {
 public:
  /// Takes over the descriptor. Every wait ends once `closing` is requested.
  Socket(int descriptor, std::stop_token closing) : descriptor_(descriptor), closing_(std::move(closing)) {}
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;
  ~Socket();

  /// Port 0 is any free one. Throws SystemError if the port cannot be had.
  static std::unique_ptr<Socket> listen_on(std::uint16_t port, const std::stop_token& closing);

  [[nodiscard]] std::uint16_t port() const;

  /// Null if no client came in time.
  [[nodiscard]] std::unique_ptr<Socket> accept(Deadline deadline) const;

  /// Some bytes, or none if the client has sent all that it will, or nothing came in time.
  [[nodiscard]] std::string receive(Deadline deadline) const;

  /// Returns false if the client has gone, or did not take all the bytes in time.
  [[nodiscard]] bool send(std::string_view bytes, Deadline deadline) const;

  [[nodiscard]] bool has_hung_up() const;

  /// Ends any `receive`, and makes later ones end at once.
  void stop_receiving() const;

  /// Tells the client that the reply is over, and waits for it to close. Closing with bytes unread would reset the
  /// connection, and the client could lose the reply.
  void finish(Deadline deadline) const;

 private:
  [[nodiscard]] bool wait_for(short events, Deadline deadline) const;

  int descriptor_;
  std::stop_token closing_;
};

}  // namespace longrun::cli::serve
