// HTTP/1.1 on Asio and Beast. They are slow to compile, so all that uses them is in this file.

#include "serve/server.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/packaged_task.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <charconv>
#include <chrono>
#include <ctime>
#include <future>
#include <list>
#include <utility>

#include "longrun/engine/errors.hpp"
#include "serve/guard.hpp"
#include "serve/messages.hpp"

namespace longrun::cli::serve {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

// A client may take this long to send its whole request, and to take each part of the reply.
constexpr std::chrono::seconds max_client_wait(10);
// Every wait looks this often at its deadline, and at whether the server is closing.
constexpr std::chrono::milliseconds check_period(50);
// This is far more than the work that the API takes on, so that a run can always be stopped.
constexpr std::size_t max_connections = 128;
// A browser sends the cookies of every other server on this machine too.
constexpr std::uint32_t max_head_bytes = 64U << 10U;
constexpr std::uint64_t max_body_bytes = std::uint64_t{4} << 20U;

// Beast leaves the target as it was sent, and Boost has no decoder before release 1.81.
std::string decoded_path(std::string_view target) {
  target = target.substr(0, target.find('?'));
  std::string path;
  while (!target.empty()) {
    const std::string_view digits = target.substr(1, 2);
    unsigned char byte = 0;
    const bool is_escape = target.front() == '%' && digits.size() == 2 &&
                           std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    path += is_escape ? static_cast<char>(byte) : target.front();
    target.remove_prefix(is_escape ? 3 : 1);
  }
  return path;
}

// Lets a connection's thread wait on its socket, which only the server's thread touches.
class TimedSocket {
 public:
  TimedSocket(Socket socket, std::stop_token closing) : socket_(std::move(socket)), closing_(std::move(closing)) {}

  /// Some bytes, or none if the client has sent all that it will, or nothing came in time.
  std::string_view receive(Clock::time_point deadline) {
    return {bytes_.data(), is_late(deadline) ? 0 : read(deadline).bytes};
  }

  /// Returns false if the client has gone, or did not take all the bytes in time.
  bool send(std::string_view bytes, Clock::time_point deadline) {
    return !complete_by(deadline, [&](auto done) {
              asio::async_write(socket_, asio::buffer(bytes.data(), bytes.size()), std::move(done));
            }).error;
  }

  /// It drops any bytes that follow the request.
  bool has_hung_up() {
    const error_code error = read(Clock::now()).error;
    return error && error != asio::error::operation_aborted;
  }

  /// Tells the client that the reply is over, and waits for it to close. Closing with bytes unread would reset the
  /// connection, and the client could lose the reply.
  void finish(Clock::time_point deadline) {
    on_server_thread([this] { shut_down(Socket::shutdown_send); });
    while (!receive(deadline).empty()) {
    }
  }

  [[nodiscard]] bool is_closing() const { return closing_.stop_requested(); }

  /// Only the server's thread may call it.
  void shut_down(Socket::shutdown_type side) {
    error_code ignored;
    std::ignore = socket_.shutdown(side, ignored);
  }

 private:
  struct Transfer {
    error_code error;
    std::size_t bytes = 0;
  };

  [[nodiscard]] bool is_late(Clock::time_point deadline) const { return is_closing() || Clock::now() >= deadline; }

  Transfer read(Clock::time_point deadline) {
    return complete_by(deadline, [&](auto done) { socket_.async_read_some(asio::buffer(bytes_), std::move(done)); });
  }

  template <class Start>
  Transfer complete_by(Clock::time_point deadline, const Start& start) {
    std::promise<Transfer> promise;
    std::future<Transfer> result = promise.get_future();
    on_server_thread([&] {
      start([done = std::move(promise)](const error_code& error, std::size_t bytes) mutable {
        done.set_value({.error = error, .bytes = bytes});
      });
    });
    do {
      if (is_late(deadline)) {
        on_server_thread([this] { socket_.cancel(); });
      }
    } while (result.wait_for(check_period) != std::future_status::ready);
    return result.get();
  }

  // It waits for the call, so that nothing in the server's queue outlives the connection.
  void on_server_thread(const std::function<void()>& call) {
    asio::post(socket_.get_executor(), std::packaged_task<void()>(call)).get();
  }

  Socket socket_;
  std::stop_token closing_;
  std::array<char, 16384> bytes_{};
};

// One request and its reply. A connection carries no more than that, or the unread body of a refused request could be
// taken for the next one.
class Exchange {
 public:
  explicit Exchange(TimedSocket& socket) : socket_(socket) {}

  /// This and `read_body` throw Refusal for a request that is malformed, too large or too slow.
  RequestHead read_head() {
    http::request_parser<http::empty_body> parser;
    parser.header_limit(max_head_bytes);
    parser.body_limit(UINT64_MAX);
    for (std::size_t received = 0; !parser.is_header_done();) {
      received += receive_more();
      boost::beast::error_code error;
      unread_.erase(0, parser.put(boost::asio::const_buffer(unread_.data(), unread_.size()), error));
      if (error == http::error::header_limit || (!parser.is_header_done() && received >= max_head_bytes)) {
        throw Refusal(431, fmt::format("a request's address and headers have at most {} KiB", max_head_bytes >> 10U));
      }
      if (error && error != http::error::need_more) {
        throw Refusal(400, "this is not an HTTP request: " + error.message());
      }
    }
    const auto& message = parser.get();
    RequestHead head{.method = std::string(message.method_string()),
                     .path = decoded_path(std::string(message.target()))};
    for (const auto& line : message) {
      const auto [place, is_new] = head.fields.try_emplace(boost::to_lower_copy(std::string(line.name_string())));
      place->second += (is_new ? "" : ",") + std::string(line.value());
    }
    // A target may be a whole address, whose host then counts in place of `Host`.
    if (constexpr std::string_view scheme = "http://"; head.path.starts_with(scheme)) {
      const std::size_t slash = std::min(head.path.find('/', scheme.size()), head.path.size());
      head.fields["host"] = head.path.substr(scheme.size(), slash - scheme.size());
      head.path.replace(0, slash + 1, "/");
    }
    // A client of HTTP/1.0 would take "100 Continue" for the reply.
    if (message.version() < 11) {
      head.fields.erase("expect");
    }
    if (const auto length = parser.content_length()) {
      head.body_length = *length;
    }
    wants_body_ = head.method != "HEAD";
    return head;
  }

  std::string read_body(const RequestHead& head) {
    const std::uint64_t length = head.body_length.value_or(0);
    if (length > max_body_bytes) {
      throw Refusal(413, fmt::format("a request has at most {} MiB; give a larger game to 'simulate run'",
                                     max_body_bytes >> 20U));
    }
    if (head.field("expect") == "100-continue") {
      socket_.send("HTTP/1.1 100 Continue\r\n\r\n", deadline_);
    }
    while (unread_.size() < length) {
      receive_more();
    }
    unread_.resize(length);
    return std::exchange(unread_, {});
  }

  /// A reply is always whole, whatever `Range` asks for, and is never compressed.
  void send(const Reply& reply) const {
    const Send send_part = [&](std::string_view part) { return socket_.send(part, Clock::now() + max_client_wait); };
    // A stream has no length, and ends with its connection.
    const std::string head = fmt::format(
        "HTTP/1.1 {} {}\r\n"
        "Date: {:%a, %d %b %Y %H:%M:%S} GMT\r\n"
        "{}{}"
        "Content-Type: {}\r\n"
        "Content-Security-Policy: {}\r\n"
        "Accept-Ranges: none\r\n"
        "Cache-Control: no-store\r\n"
        "Connection: close\r\n"
        "Cross-Origin-Resource-Policy: same-origin\r\n"
        "X-Content-Type-Options: nosniff\r\n\r\n",
        reply.status, std::string(http::obsolete_reason(http::int_to_status(static_cast<unsigned>(reply.status)))),
        fmt::gmtime(std::time(nullptr)),
        reply.allowed_methods.empty() ? "" : fmt::format("Allow: {}\r\n", reply.allowed_methods),
        reply.stream ? "" : fmt::format("Content-Length: {}\r\n", reply.body.size()), reply.type, reply.policy);
    if (!send_part(head) || !wants_body_) {
      return;
    }
    if (reply.stream) {
      reply.stream(send_part);
    } else {
      send_part(reply.body);
    }
  }

 private:
  // It adds to `unread_`, and returns by how many bytes.
  std::size_t receive_more() {
    const std::string_view bytes = socket_.receive(deadline_);
    if (socket_.is_closing()) {
      refuse_while_stopping();
    }
    if (bytes.empty()) {
      throw Refusal(408, fmt::format("send the whole request within {} seconds", max_client_wait.count()));
    }
    unread_ += bytes;
    return bytes.size();
  }

  TimedSocket& socket_;
  Clock::time_point deadline_ = Clock::now() + max_client_wait;
  std::string unread_;
  bool wants_body_ = true;
};

Reply refusal_reply(int status, std::string_view reason) { return {.status = status, .body = error_message(reason)}; }

// Each connection has a thread, so a slow client holds up no other.
class Connection {
 public:
  Connection(TimedSocket socket, int port, const ServerOptions& options)
      : socket_(std::move(socket)),
        port_(port),
        options_(options),
        thread_(std::async(std::launch::async, [this] { serve(); })) {}

  [[nodiscard]] bool is_over() const { return thread_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }

  /// Ends the connection soon if it is only waiting for bytes from its client, and returns whether it was.
  bool drop_if_idle() {
    const bool was_idle = is_idle_.exchange(false);
    if (was_idle) {
      socket_.shut_down(Socket::shutdown_receive);
    }
    return was_idle;
  }

 private:
  void serve() {
    Exchange exchange(socket_);
    exchange.send(reply_in(exchange));
    is_idle_ = true;
    socket_.finish(Clock::now() + max_client_wait);
  }

  Reply reply_in(Exchange& exchange) {
    try {
      const RequestHead head = exchange.read_head();
      guard(head, port_);
      const Request request{.method = head.method == "HEAD" ? "GET" : head.method,
                            .path = head.path,
                            .body = exchange.read_body(head),
                            .is_abandoned = [this] { return socket_.has_hung_up(); }};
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

  TimedSocket socket_;
  int port_;
  const ServerOptions& options_;
  std::atomic<bool> is_idle_ = true;
  // It is last, so the thread starts after the other members are made, and ends before they go.
  std::future<void> thread_;
};

class Server {
 public:
  Server(std::stop_token closing, const ServerOptions& options) : closing_(std::move(closing)), options_(options) {
    try {
      acceptor_ = {events_, tcp::endpoint(asio::ip::make_address_v4(loopback), options.port)};
    } catch (const boost::system::system_error& error) {
      throw SystemError(
          fmt::format("cannot open port {}: {}; give another with --port, or --port 0 for any free one", options.port,
                      error.code() == asio::error::address_in_use ? "it is in use" : error.code().message()));
    }
  }

  [[nodiscard]] int port() const { return acceptor_.local_endpoint().port(); }

  void run() {
    const auto keeps_waiting = asio::make_work_guard(events_);
    while (!closing_.stop_requested() || !connections_.empty()) {
      if (!is_accepting_) {
        accept_next();
      }
      events_.run_for(check_period);
      connections_.remove_if(std::mem_fn(&Connection::is_over));
    }
  }

 private:
  // If descriptors have run out, the client stays in the queue until `run` tries again.
  void accept_next() {
    is_accepting_ = true;
    acceptor_.async_accept([this](const error_code& error, Socket client) {
      is_accepting_ = false;
      if (!error && !closing_.stop_requested()) {
        admit(std::move(client));
        accept_next();
      }
    });
  }

  // When the server is full, the oldest connection that is waiting for its client gives way.
  void admit(Socket client) {
    connections_.remove_if(std::mem_fn(&Connection::is_over));
    try {
      if (connections_.size() < max_connections || std::ranges::any_of(connections_, &Connection::drop_if_idle)) {
        client.set_option(tcp::no_delay(true));
        connections_.emplace_back(TimedSocket(std::move(client), closing_), port(), options_);
      }
    } catch (const std::runtime_error&) {
      // With no thread to be had, this client is lost.
      return;
    }
  }

  std::stop_token closing_;
  const ServerOptions& options_;
  asio::io_context events_;
  asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> acceptor_{events_};
  bool is_accepting_ = false;
  std::list<Connection> connections_;
};

}  // namespace

void serve_until(const std::stop_token& stop, const ServerOptions& options) {
  Server server(stop, options);
  options.on_ready(fmt::format("http://{}:{}/", loopback, server.port()));
  server.run();
}

}  // namespace longrun::cli::serve
