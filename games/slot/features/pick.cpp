#include "games/slot/features/pick.hpp"

#include <fmt/format.h>

namespace longrun::slot {
namespace {

constexpr std::uint32_t max_copies = 1'000'000;

}  // namespace

void Pick::read(const ModeKeys& keys) {
  allow_in_table(keys.table, {"kind", "prizes"});
  for (const FileValue& table : prize_tables(keys.table)) {
    prizes.emplace_back(read_prize(table, keys.file, {"copies", "ends"})).place = copies.size();
    table.read_whole("copies", copies.emplace_back(1), 1, max_copies);
    ends.push_back(read_switch(table, "ends"));
    total_copies += copies.back();
  }
}

std::string Pick::digest(const DigestText& /*text*/) const {
  std::string digest;
  for (std::size_t place = 0; place < prizes.size(); ++place) {
    digest += fmt::format("{} copies {}{}\n", prizes[place].digest(), copies[place], ends[place] ? " ends" : "");
  }
  return digest;
}

std::string Pick::words(const MachineWords& wording) const {
  std::string words;
  for (std::size_t place = 0; place < prizes.size(); ++place) {
    words += fmt::format("{} of {}: {}{}\n", copies[place], total_copies, prizes[place].words(wording),
                         ends[place] ? ", which ends the picks" : "");
  }
  return words;
}

}  // namespace longrun::slot
