#include "serve/socket.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <thread>

#include "longrun/engine/errors.hpp"

namespace longrun::cli::serve {
namespace {

constexpr std::chrono::milliseconds poll_period(50);

void switch_on(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

sockaddr* as_any_address(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

}  // namespace

Socket::~Socket() { close(descriptor_); }

std::unique_ptr<Socket> Socket::listen_on(std::uint16_t port, const std::stop_token& closing) {
  auto listener = std::make_unique<Socket>(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), closing);
  switch_on(listener->descriptor_, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  inet_pton(AF_INET, loopback, &address.sin_addr);
  if (bind(listener->descriptor_, as_any_address(address), sizeof address) != 0 ||
      listen(listener->descriptor_, SOMAXCONN) != 0) {
    throw SystemError(fmt::format("cannot open port {}: {}; give another with --port, or --port 0 for any free one",
                                  port, errno == EADDRINUSE ? "it is in use" : std::generic_category().message(errno)));
  }
  return listener;
}

std::uint16_t Socket::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(descriptor_, as_any_address(address), &size);
  return ntohs(address.sin_port);
}

std::unique_ptr<Socket> Socket::accept(Deadline deadline) const {
  if (!wait_for(POLLIN, deadline)) {
    return nullptr;
  }
  const int client = accept4(descriptor_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK);
  if (client < 0) {
    // If descriptors have run out, the client stays in the queue until another connection ends.
    std::this_thread::sleep_for(poll_period);
    return nullptr;
  }
  switch_on(client, IPPROTO_TCP, TCP_NODELAY);
  return std::make_unique<Socket>(client, closing_);
}

std::string Socket::receive(Deadline deadline) const {
  constexpr std::size_t max_bytes_at_once = 16384;
  std::string bytes(max_bytes_at_once, '\0');
  const ssize_t count = wait_for(POLLIN, deadline) ? recv(descriptor_, bytes.data(), bytes.size(), 0) : 0;
  bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  return bytes;
}

bool Socket::send(std::string_view bytes, Deadline deadline) const {
  while (!bytes.empty()) {
    if (const ssize_t count = ::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL); count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN || !wait_for(POLLOUT, deadline)) {
      return false;
    }
  }
  return true;
}

bool Socket::has_hung_up() const {
  pollfd watched{.fd = descriptor_, .events = POLLRDHUP, .revents = 0};
  return poll(&watched, 1, 0) > 0;
}

void Socket::stop_receiving() const { shutdown(descriptor_, SHUT_RD); }

void Socket::finish(Deadline deadline) const {
  shutdown(descriptor_, SHUT_WR);
  while (!receive(deadline).empty()) {
  }
}

bool Socket::wait_for(short events, Deadline deadline) const {
  pollfd watched{.fd = descriptor_, .events = events, .revents = 0};
  while (!closing_.stop_requested() && std::chrono::steady_clock::now() < deadline) {
    if (poll(&watched, 1, static_cast<int>(poll_period.count())) > 0) {
      return true;
    }
  }
  return false;
}

}  // namespace longrun::cli::serve
