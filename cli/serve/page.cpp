#include "serve/page.hpp"

#include <page_files.hpp>

namespace longrun::cli::serve {
namespace {

// The policy allows nothing from outside, nothing inline, and no way for a script to turn text into markup.
constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const char* media_type(std::string_view name) {
  if (name.ends_with(".js")) {
    return "text/javascript; charset=utf-8";
  }
  if (name.ends_with(".css")) {
    return "text/css; charset=utf-8";
  }
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

}  // namespace

Handler page_file(std::string_view path) {
  for (const auto& [name, content] : page_files) {
    if (path.starts_with('/') && name == (path == "/" ? "index.html" : path.substr(1))) {
      return [type = media_type(name), body = content] {
        return Reply{.type = type, .body = std::string(body), .policy = page_policy};
      };
    }
  }
  return nullptr;
}

}  // namespace longrun::cli::serve
