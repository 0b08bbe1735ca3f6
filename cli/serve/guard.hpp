#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace longrun::cli::serve {

inline constexpr const char* loopback = "127.0.0.1";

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

/// Throws Refusal for a request that another site could have sent, or whose body could not be read. It runs before
/// the body is read.
void guard(const RequestHead& head, int port);

}  // namespace longrun::cli::serve
