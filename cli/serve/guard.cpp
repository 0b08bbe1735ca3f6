#include "serve/guard.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>

#include "serve/http.hpp"

namespace longrun::cli::serve {
namespace {

// Any other name may be another site's, made to resolve to this machine.
bool is_own_host(const std::string& host, int port) {
  const std::string suffix = port == 80 && host.find(':') == std::string::npos ? "" : fmt::format(":{}", port);
  return host == loopback + suffix || host == "localhost" + suffix;
}

}  // namespace

std::string RequestHead::field(const std::string& name) const {
  const auto found = fields.find(name);
  return found == fields.end() ? "" : boost::to_lower_copy(found->second);
}

void guard(const RequestHead& head, int port) {
  const std::string host = head.field("host");
  if (!head.fields.contains("host") || host.find(',') != std::string::npos) {
    throw Refusal(400, "give the request one Host");
  }
  if (!is_own_host(host, port)) {
    throw Refusal(403, fmt::format("this server answers only at http://{}:{}/", loopback, port));
  }
  if ((head.fields.contains("origin") && head.field("origin") != "http://" + host) ||
      (head.field("sec-fetch-site").ends_with("-site") && head.path != "/")) {
    throw Refusal(403, "this server answers only its own page");
  }
  if (head.method != "POST") {
    return;
  }
  if (!head.body_length || head.fields.contains("transfer-encoding")) {
    throw Refusal(411, "give the request a Content-Length");
  }
  if (head.fields.contains("content-encoding") || !head.field("content-type").starts_with("application/json")) {
    throw Refusal(415, "send the request as application/json, not compressed");
  }
}

}  // namespace longrun::cli::serve
