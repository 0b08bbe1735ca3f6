#pragma once

#include <string>

#include "engine/support/text_decoder.hpp"
#include "games/play/console.hpp"

namespace longrun {

inline constexpr std::size_t max_script_bytes = std::size_t{16} << 20U;

/// A file of table commands, every one of which means something to a console.
class Script {
 public:
  /// Throws InputError, naming `label` and the line, for a line that does not.
  Script(ByteSource source, const std::string& label, const Console& console);

  void play(Console& console) const;

 private:
  std::string text_;
};

}  // namespace longrun
