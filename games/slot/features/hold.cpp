#include "games/slot/features/hold.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <vector>

#include "engine/support/text.hpp"

namespace longrun::slot {
namespace {

Hold::Chance read_cell_chance(const FileValue& value) {
  const Fraction chance = read_chance(value);
  return {.times = static_cast<std::uint32_t>(chance.get_num().get_ui()),
          .out_of = static_cast<std::uint32_t>(chance.get_den().get_ui())};
}

}  // namespace

Prize HeldWindow::won_in(std::size_t cell) const {
  Prize won = prizes[cell] != nullptr ? *prizes[cell] : Prize{.place = Prize::landed_cash};
  won.pay = saturated_sum(pays[cell], won.seed);
  won.effect = Prize::Effect::none;
  return won;
}

void Hold::read(const ModeKeys& keys) {
  allow_in_table(keys.table, {"kind", "prizes", "chance", "start_cells", "full_pay", "max_rows"});
  prizes = WeightedPrizes::read(keys.table, keys.file, true);
  std::vector<Drawn::Entry> plain = prizes.choice.entries();
  std::erase_if(plain,
                [&](const Drawn::Entry& entry) { return prizes.list[entry.value].effect != Prize::Effect::none; });
  if (!plain.empty()) {
    starting_prizes = Drawn(std::move(plain));
  }
  const FileValue& chance = keys.table.require("chance", R"("1/12")");
  const std::span<const FileValue> given = one_or_more(chance, 1, max_reels);
  chances.fill(read_cell_chance(given.front()));
  std::ranges::transform(given, chances.begin(), read_cell_chance);
  listed_reels = chance.kind() == FileValue::Kind::list ? given.size() : 0;
  if (const FileValue* cells = keys.table.find("start_cells")) {
    start_cells = static_cast<std::size_t>(cells->whole(0, max_cells));
  }
  if (const FileValue* pay = keys.table.find("full_pay")) {
    full_pay = keys.file.amounts.bets(*pay);
  }
  keys.table.read_whole("max_rows", row_limit, 1, max_rows);
}

bool Hold::has_effect(Prize::Effect effect) const {
  return std::ranges::any_of(prizes.choice.entries(),
                             [&](const Drawn::Entry& entry) { return prizes.list[entry.value].effect == effect; });
}

std::string Hold::digest(const DigestText& /*text*/) const {
  std::string digest = "chance";
  for (const auto& [times, out_of] : std::span(chances).first(differs_by_reel() ? listed_reels : 1)) {
    digest += fmt::format(" {}/{}", times, out_of);
  }
  return fmt::format("{} start {} full {}\n{}{}", digest, start_cells.value_or(0), full_pay,
                     has_effect(Prize::Effect::adds_row) ? fmt::format("max_rows {}\n", row_limit) : "",
                     prizes.digest());
}

std::string Hold::words(const MachineWords& wording) const {
  std::vector<std::string> odds;
  for (const auto& [times, out_of] : std::span(chances).first(differs_by_reel() ? listed_reels : 1)) {
    odds.push_back(fmt::format("{} time{} in {}{}", times, times == 1 ? "" : "s", out_of,
                               differs_by_reel() ? fmt::format(" on reel {}", odds.size() + 1) : ""));
  }
  std::string words = fmt::format(
      "The cells that start it are held, and each respin takes each other cell {}\n"
      "A respin that takes any brings the respins back to the award\n",
      fmt::join(odds, ", "));
  words += full_pay > 0 ? fmt::format("A full window adds {}\n", wording.amount(full_pay)) : "";
  words += largest_cash ? "A cash symbol that starts it keeps its value in place of a prize\n" : "";
  words += has_effects()
               ? "A prize acts as it lands, but never on a jackpot, and no starting cell draws one that acts\n"
               : "";
  words +=
      has_effect(Prize::Effect::adds_row) ? fmt::format("A reel grows to {} at most\n", counted(row_limit, "row")) : "";
  return words + "Each held cell wins a prize:\n" + prizes.words(wording);
}

HeldWindow Hold::start(const Award& award, Cells window) const {
  // The lists are large, and are left as they are.
  HeldWindow hold;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  hold.window = window;
  hold.held = award.cells & window;
  hold.respins_left = award.count;
  const auto hold_next = [&] {
    const std::size_t cell = *(window - hold.held).begin();
    hold.held |= Cells::only(cell);
    return cell;
  };
  auto cash = award.cash.begin();
  for (const std::size_t from : award.cells) {
    const bool has_cash = cash != award.cash.end() && cash->cell == from;
    const Credits value = has_cash ? (cash++)->cash : 0;
    if (!window.contains(from) && hold.held == window) {
      continue;
    }
    if (const std::size_t cell = window.contains(from) ? from : hold_next(); has_cash && largest_cash) {
      hold.valued |= Cells::only(cell);
      hold.prizes[cell] = nullptr;
      hold.pays[cell] = value;
    }
  }
  while (!award.cells.any() && hold.held.count() < start_cells.value_or(0) && hold.held != window) {
    hold_next();
  }
  hold.taken = hold.held;
  return hold;
}

void Hold::land(HeldWindow& hold, std::size_t cell, const Prize& prize) const {
  Credits pay = prize.pay - prize.seed;
  for (const std::size_t earlier : prize.effect != Prize::Effect::none ? hold.valued : Cells()) {
    pay = saturated_sum(pay, prize.effect == Prize::Effect::collects ? hold.pays[earlier] : 0);
    hold.pays[earlier] = saturated_product(hold.pays[earlier], prize.effect == Prize::Effect::doubles ? 2 : 1);
  }
  for (std::size_t reel = 0; prize.effect == Prize::Effect::adds_row && reel < hold.window.reel_count(); ++reel) {
    const auto rows = static_cast<std::size_t>(std::popcount(hold.window.rows_on(reel)));
    hold.window |= Cells::column(reel, std::min(rows + 1, row_limit));
  }
  hold.valued |= Cells::only(cell);
  hold.prizes[cell] = &prize;
  hold.pays[cell] = pay;
}

}  // namespace longrun::slot
