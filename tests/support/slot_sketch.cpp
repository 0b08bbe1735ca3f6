#include "tests/support/slot_sketch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace longrun::sketch {
namespace {

std::string face_name(Face face) { return fmt::format("\"F{}\"", face); }

std::string from_one(std::size_t place) { return std::to_string(place + 1); }

template <class Items, class Show>
std::string toml_list(const Items& items, Show show) {
  std::string text;
  for (const auto& item : items) {
    text += (text.empty() ? "" : ", ") + show(item);
  }
  return "[" + text + "]";
}

std::string toml_counts(const ByCount& table) {
  std::string text;
  for (const auto& [count, value] : table) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", count, value);
  }
  return "{ " + text + " }";
}

std::string toml_mode(const Mode& mode, const std::string& prefix) {
  std::string text;
  if (!mode.reels.empty()) {
    text += "reels = " + toml_list(mode.reels, [](const auto& reel) { return toml_list(reel, face_name); }) + "\n";
  }
  if (!mode.weights.empty()) {
    text += fmt::format("weights = {}\n", mode.weights);
  }
  text += mode.pays.empty() ? "" : fmt::format("[{}pays]\n", prefix);
  for (const auto& [face, pays] : mode.pays) {
    text += fmt::format("{} = {}\n", face_name(face), toml_counts(pays));
  }
  if (mode.wild) {
    text += fmt::format("[{}wild]\nsymbol = {}\nmultiplier = {}\ncompound = {}\n", prefix, face_name(wild_face),
                        mode.wild->multiplier, mode.wild->compound);
    text += mode.wild->except.empty() ? "" : "except = " + toml_list(mode.wild->except, face_name) + "\n";
  }
  if (mode.scatter) {
    text += fmt::format("[{}scatter]\nsymbol = {}\n", prefix, face_name(scatter_face));
    text += mode.scatter->empty() ? "" : "pays = " + toml_counts(*mode.scatter) + "\n";
  }
  return text;
}

std::string toml_patterns(const std::vector<Pattern>& patterns) {
  std::map<std::string, std::set<Face>> groups;
  const auto item_name = [&](const std::set<Face>& item) {
    if (item.size() < 2) {
      return item.empty() ? std::string(R"("*")") : face_name(*item.begin());
    }
    return groups.emplace(fmt::format("\"any-{}\"", fmt::join(item, "-")), item).first->first;
  };
  std::string text;
  for (const Pattern& pattern : patterns) {
    text += fmt::format("[[patterns]]\nmatch = {}\npay = {}\n", toml_list(pattern.match, item_name), pattern.pay);
    text += pattern.any_order ? "any_order = true\n" : "";
    text += pattern.same.empty() ? "" : "same = " + toml_list(pattern.same, from_one) + "\n";
  }
  text += groups.empty() ? "" : "[groups]\n";
  for (const auto& [name, faces] : groups) {
    text += fmt::format("{} = {}\n", name, toml_list(faces, face_name));
  }
  return text;
}

}  // namespace

std::string to_toml(const Slot& slot) {
  std::string text = fmt::format("format = 1\ngame = \"slot\"\nrows = {}\nbet = {}\n", slot.rows, slot.bet);
  text += slot.lines.empty()
              ? "ways = true\n"
              : "lines = " + toml_list(slot.lines, [](const auto& line) { return toml_list(line, from_one); }) + "\n";
  text += slot.max_win ? fmt::format("max_win = {}\n", *slot.max_win) : "";
  text += toml_mode(slot.base, "") + toml_patterns(slot.patterns);
  if (slot.free) {
    text += fmt::format("[free_spins]\nawards = {}\nmultiplier = {}\nretrigger = {}\n", toml_counts(slot.free->awards),
                        slot.free->multiplier, slot.free->retrigger);
    text += toml_mode(slot.free->restated, "free_spins.");
  }
  return text;
}

}  // namespace longrun::sketch
