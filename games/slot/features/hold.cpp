#include "games/slot/features/hold.hpp"

#include <fmt/format.h>

namespace longrun::slot {

void Hold::read(const ModeKeys& keys) {
  allow_in_table(keys.table, {"kind", "prizes", "chance", "start_cells", "full_pay"});
  prizes = WeightedPrizes::read(keys.table, keys.file);
  const Fraction chance = read_chance(keys.table.require("chance", R"("1/12")"));
  chances = static_cast<std::uint32_t>(chance.get_num().get_ui());
  out_of = static_cast<std::uint32_t>(chance.get_den().get_ui());
  if (const FileValue* cells = keys.table.find("start_cells")) {
    start_cells = static_cast<std::size_t>(cells->whole(0, max_cells));
  }
  if (const FileValue* pay = keys.table.find("full_pay")) {
    full_pay = keys.file.amounts.bets(*pay);
  }
}

std::string Hold::digest(const DigestText& /*text*/) const {
  return fmt::format("chance {}/{} start {} full {}\n{}", chances, out_of, start_cells.value_or(0), full_pay,
                     prizes.digest());
}

std::string Hold::words(const MachineWords& wording) const {
  return fmt::format(
      "The cells that start it are held, and each respin takes each other cell {} time{} in {}\n"
      "A respin that takes any brings the respins back to the award\n{}Each held cell wins a prize:\n{}",
      chances, chances == 1 ? "" : "s", out_of,
      full_pay > 0 ? fmt::format("A full window adds {}\n", wording.amount(full_pay)) : "", prizes.words(wording));
}

Cells Hold::first_cells(const Award& award, Cells window) const {
  const std::size_t count = award.cells.any() ? award.cells.count() : start_cells.value_or(0);
  Cells held = award.cells & window;
  while (held.count() < count && held != window) {
    held |= Cells::only(*(window - held).begin());
  }
  return held;
}

}  // namespace longrun::slot
