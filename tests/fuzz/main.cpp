// One libFuzzer program for all targets. FUZZ_TARGET names the one to run.

#include <array>
#include <cstdint>
#include <utility>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "tests/fuzz/targets.hpp"

namespace longrun::fuzz {
namespace {

using Target = void (*)(std::string_view);

Target chosen_target() {
  constexpr std::array<std::pair<std::string_view, Target>, 7> targets{{{"tables", tables},
                                                                        {"logs", logs},
                                                                        {"counts", counts},
                                                                        {"bets", bets},
                                                                        {"commands", commands},
                                                                        {"slots", slots},
                                                                        {"workbooks", workbooks}}};
  const char* chosen = std::getenv("FUZZ_TARGET");
  for (const auto& [name, target] : targets) {
    if (chosen != nullptr && name == chosen) {
      return target;
    }
  }
  std::fputs("set FUZZ_TARGET to tables, logs, counts, bets, commands, slots or workbooks\n", stderr);
  std::_Exit(2);
}

}  // namespace
}  // namespace longrun::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const longrun::fuzz::Target target = longrun::fuzz::chosen_target();
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const longrun::InputError& error) {
    longrun::fuzz::promise(longrun::printable(error.what()) == error.what(), "a refusal is one line of safe text");
  }
  return 0;
}
