#include "serve/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <future>
#include <system_error>

#include "longrun/engine/errors.hpp"
#include "serve/messages.hpp"

namespace longrun::cli::serve {
namespace {

using Handling = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_request = std::size_t{4} << 20U;
// More than the work that the API takes on, so that a run can always be stopped.
constexpr std::size_t server_threads = 16;

std::string lower_case_header(const httplib::Request& request, const char* name) {
  std::string value = request.get_header_value(name);
  std::ranges::transform(value, value.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return value;
}

// Any other name may be another site's, made to resolve to this machine.
bool is_own_host(const std::string& host, int port) {
  const std::string suffix = port == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port);
  return host == loopback + suffix || host == "localhost" + suffix;
}

// Runs before the body is read.
void guard(const httplib::Request& request, int port) {
  const std::string host = lower_case_header(request, "Host");
  if (request.get_header_value_count("Host") != 1 || !is_own_host(host, port)) {
    throw Refusal(403, fmt::format("this server answers only at http://{}:{}/", loopback, port));
  }
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  if ((request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) ||
      (site.ends_with("-site") && request.path != "/")) {
    throw Refusal(403, "this server answers only its own page");
  }
  if (request.method == "GET" || request.method == "HEAD") {
    return;
  }
  if (request.method != "POST") {
    throw Refusal(405, "this server takes only GET and POST");
  }
  // The library's limit on size holds only for a plain body of a stated length.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
    throw Refusal(411, "give the request a Content-Length");
  }
  if (request.has_header("Content-Encoding") ||
      !lower_case_header(request, "Content-Type").starts_with("application/json")) {
    throw Refusal(415, "send the request as application/json, not compressed");
  }
}

Reply refusal_reply(int status, std::string_view reason) { return {.status = status, .body = error_message(reason)}; }

Reply reply_to(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Refusal& error) {
    return refusal_reply(error.status, error.what());
  } catch (const InputError& error) {
    return refusal_reply(400, error.what());
  } catch (const std::exception& error) {
    return refusal_reply(500, error.what());
  }
}

void put_reply(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Content-Security-Policy", reply.policy);
  if (reply.stream) {
    response.set_chunked_content_provider(
        reply.type, [stream = std::move(reply.stream)](std::size_t /*offset*/, httplib::DataSink& sink) {
          stream([&](std::string_view part) { return sink.write(part.data(), part.size()); });
          sink.done();
          return true;
        });
    return;
  }
  // The library would compress a plain body, which takes far longer than it saves on loopback.
  const std::size_t size = reply.body.size();
  response.set_content_provider(
      size, reply.type,
      [body = std::move(reply.body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < body.size() && sink.write(&body[offset], std::min(length, body.size() - offset));
      });
}

void set_limits(httplib::Server& server) {
  server.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
  server.set_payload_max_length(largest_request);
  // One request a connection, or the unread body of a refused request would be taken for the next one.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_tcp_nodelay(true);
  // The library's default, SO_REUSEPORT, would share a busy port without a word.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
}

void set_handlers(httplib::Server& server, const ServerOptions& options, int port) {
  server.set_pre_routing_handler([port](const httplib::Request& request, httplib::Response& /*response*/) {
    guard(request, port);
    return Handling::Unhandled;
  });
  const httplib::Server::Handler answer = [&options](const httplib::Request& request, httplib::Response& response) {
    const std::string method = request.method == "HEAD" ? "GET" : request.method;
    put_reply(options.answer({.method = method, .path = request.path, .body = request.body}), response);
  };
  server.Get(".{0,200}", answer).Post(".{0,200}", answer);
  server.set_exception_handler([](const httplib::Request& /*request*/, httplib::Response& response,
                                  const std::exception_ptr& failure) { put_reply(reply_to(failure), response); });
  // The library's own refusals have no body.
  server.set_error_handler(httplib::Server::Handler([](const httplib::Request& /*request*/,
                                                       httplib::Response& response) {
    if (!response.has_header("Content-Type")) {
      const std::string too_large =
          fmt::format("a request has at most {} MiB; give a larger game to 'simulate run'", largest_request >> 20U);
      put_reply(refusal_reply(response.status, response.status == 413 ? too_large : "this request cannot be served"),
                response);
    }
  }));
}

int open_port(httplib::Server& server, int port) {
  errno = 0;
  if (port == 0) {
    port = server.bind_to_any_port(loopback);
    if (port > 0) {
      return port;
    }
    throw SystemError(fmt::format("cannot open a port on {}: {}", loopback, std::generic_category().message(errno)));
  }
  if (server.bind_to_port(loopback, port)) {
    return port;
  }
  throw SystemError(fmt::format("cannot open port {}: {}; give another with --port, or --port 0 for any free one", port,
                                errno == EADDRINUSE ? "it is in use" : std::generic_category().message(errno)));
}

}  // namespace

void serve_until(const std::atomic<bool>& stop, const ServerOptions& options) {
  httplib::Server server;
  set_limits(server);
  const int port = open_port(server, options.port);
  set_handlers(server, options, port);
  options.on_ready(fmt::format("http://{}:{}/", loopback, port));

  std::future<bool> listening = std::async(std::launch::async, [&] { return server.listen_after_bind(); });
  bool stopped = false;
  while (listening.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (stop && !stopped && server.is_running()) {
      server.stop();
      stopped = true;
    }
  }
  if (!listening.get() && !stopped) {
    throw SystemError(fmt::format("cannot take connections on port {} any more", port));
  }
}

}  // namespace longrun::cli::serve
