#include "serve/exchange.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <charconv>
#include <utility>

namespace longrun::cli::serve {
namespace {

namespace http = boost::beast::http;

// A browser sends the cookies of every other server on this machine too.
constexpr std::uint32_t max_head_bytes = 64U << 10U;
constexpr std::uint64_t max_body_bytes = std::uint64_t{4} << 20U;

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

}  // namespace

std::string RequestHead::field(const std::string& name) const {
  const auto found = fields.find(name);
  return found == fields.end() ? "" : boost::to_lower_copy(found->second);
}

RequestHead Exchange::read_head() {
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
  RequestHead head{.method = std::string(message.method_string()), .path = decoded_path(std::string(message.target()))};
  for (const auto& line : message) {
    const auto [place, is_new] = head.fields.try_emplace(boost::to_lower_copy(std::string(line.name_string())));
    place->second += (is_new ? "" : ",") + std::string(line.value());
  }
  if (const auto length = parser.content_length()) {
    head.body_length = *length;
  }
  wants_body_ = head.method != "HEAD";
  return head;
}

std::string Exchange::read_body(const RequestHead& head) {
  const std::uint64_t length = head.body_length.value_or(0);
  if (length > max_body_bytes) {
    throw Refusal(
        413, fmt::format("a request has at most {} MiB; give a larger game to 'simulate run'", max_body_bytes >> 20U));
  }
  if (head.field("expect") == "100-continue") {
    static_cast<void>(socket_.send("HTTP/1.1 100 Continue\r\n\r\n", deadline_));
  }
  while (unread_.size() < length) {
    receive_more();
  }
  unread_.resize(length);
  return std::exchange(unread_, {});
}

void Exchange::send(const Reply& reply) const {
  const Send send_part = [&](std::string_view part) {
    return socket_.send(part, std::chrono::steady_clock::now() + max_client_wait);
  };
  // A stream has no length, and ends with its connection.
  const std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\n"
      "{}"
      "Content-Type: {}\r\n"
      "Content-Security-Policy: {}\r\n"
      "Accept-Ranges: none\r\n"
      "Cache-Control: no-store\r\n"
      "Connection: close\r\n"
      "Cross-Origin-Resource-Policy: same-origin\r\n"
      "X-Content-Type-Options: nosniff\r\n\r\n",
      reply.status, std::string(http::obsolete_reason(http::int_to_status(static_cast<unsigned>(reply.status)))),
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

std::size_t Exchange::receive_more() {
  const std::string bytes = socket_.receive(deadline_);
  if (bytes.empty()) {
    throw Refusal(408, fmt::format("send the whole request within {} seconds", max_client_wait.count()));
  }
  unread_ += bytes;
  return bytes.size();
}

}  // namespace longrun::cli::serve
