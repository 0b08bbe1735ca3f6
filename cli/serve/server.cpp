#include "serve/server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <list>
#include <system_error>

#include "longrun/engine/errors.hpp"
#include "serve/exchange.hpp"
#include "serve/messages.hpp"

namespace longrun::cli::serve {
namespace {

// This is far more than the work that the API takes on, so that a run can always be stopped.
constexpr std::size_t max_connections = 128;

// Any other name may be another site's, made to resolve to this machine.
bool is_own_host(const std::string& host, int port) {
  const std::string suffix = port == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port);
  return host == loopback + suffix || host == "localhost" + suffix;
}

// The guard runs before the body is read.
void guard(const RequestHead& head, int port) {
  const std::string host = head.field("host");
  if (!is_own_host(host, port)) {
    throw Refusal(403, fmt::format("this server answers only at http://{}:{}/", loopback, port));
  }
  if ((head.fields.contains("origin") && head.field("origin") != "http://" + host) ||
      (head.field("sec-fetch-site").ends_with("-site") && head.path != "/")) {
    throw Refusal(403, "this server answers only its own page");
  }
  if (head.method == "GET" || head.method == "HEAD") {
    return;
  }
  if (head.method != "POST") {
    throw Refusal(405, "this server takes only GET and POST");
  }
  if (!head.body_length || head.fields.contains("transfer-encoding")) {
    throw Refusal(411, "give the request a Content-Length");
  }
  if (head.fields.contains("content-encoding") || !head.field("content-type").starts_with("application/json")) {
    throw Refusal(415, "send the request as application/json, not compressed");
  }
}

Reply refusal_reply(int status, std::string_view reason) { return {.status = status, .body = error_message(reason)}; }

// Each connection has a thread, so a slow client holds up no other.
class Connection {
 public:
  Connection(std::unique_ptr<Socket> socket, const ServerOptions& options)
      : socket_(std::move(socket)), options_(options), thread_(std::async(std::launch::async, [this] { serve(); })) {}

  [[nodiscard]] bool is_over() const { return thread_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

  /// Ends the connection soon if it is only waiting for bytes from its client, and returns whether it was.
  bool drop_if_idle() {
    const bool was_idle = is_idle_.exchange(false);
    if (was_idle) {
      socket_->stop_receiving();
    }
    return was_idle;
  }

 private:
  void serve() {
    Exchange exchange(*socket_);
    exchange.send(reply_in(exchange));
    is_idle_ = true;
    socket_->finish(std::chrono::steady_clock::now() + max_client_wait);
  }

  Reply reply_in(Exchange& exchange) {
    try {
      const RequestHead head = exchange.read_head();
      guard(head, socket_->port());
      const Request request{.method = head.method == "HEAD" ? "GET" : head.method,
                            .path = head.path,
                            .body = exchange.read_body(head),
                            .is_abandoned = [this] { return socket_->has_hung_up(); }};
      is_idle_ = false;
      return options_.answer(request);
    } catch (const Refusal& error) {
      return refusal_reply(error.status, error.what());
    } catch (const InputError& error) {
      return refusal_reply(400, error.what());
    } catch (const std::exception& error) {
      return refusal_reply(500, error.what());
    }
  }

  std::unique_ptr<Socket> socket_;
  const ServerOptions& options_;
  std::atomic<bool> is_idle_ = true;
  // It is last, so the thread starts after the other members are made, and ends before they go.
  std::future<void> thread_;
};

// When the server is full, the oldest connection that is waiting for its client gives way.
bool make_room(std::list<Connection>& connections) {
  return connections.size() < max_connections || std::ranges::any_of(connections, &Connection::drop_if_idle);
}

}  // namespace

void serve_until(const std::stop_token& stop, const ServerOptions& options) {
  constexpr std::chrono::milliseconds tidying_period(200);
  const std::unique_ptr<Socket> listener = Socket::listen_on(options.port, stop);
  options.on_ready(fmt::format("http://{}:{}/", loopback, listener->port()));
  std::list<Connection> connections;
  while (!stop.stop_requested()) {
    std::unique_ptr<Socket> client = listener->accept(std::chrono::steady_clock::now() + tidying_period);
    connections.remove_if([](const Connection& connection) { return connection.is_over(); });
    try {
      if (client && make_room(connections)) {
        connections.emplace_back(std::move(client), options);
      }
    } catch (const std::system_error&) {
      // With no thread to be had, this client is lost.
      continue;
    }
  }
}

}  // namespace longrun::cli::serve
