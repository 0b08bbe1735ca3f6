#include <sys/mman.h>
#include <unistd.h>

#include <set>
#include <string>
#include <utility>

#include "analysis/audit/logs/log_readers.hpp"
#include "analysis/audit/logs/logged_amounts.hpp"
#include "analysis/tables/numbers.hpp"
#include "engine/support/text.hpp"
#include "games/craps/craps.hpp"
#include "games/roulette/roulette.hpp"
#include "tests/fuzz/targets.hpp"

namespace longrun::fuzz {
namespace {

std::string path_holding(std::string_view bytes) {
  static const int file = memfd_create("log", 0);
  promise(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "the log can be written");
  return "/proc/self/fd/" + std::to_string(file);
}

struct SeenLog final : OutcomeSink, StakeSink {
  void add(std::span<const std::uint8_t> outcomes) override {
    kinds.insert(outcomes.begin(), outcomes.end());
    count += outcomes.size();
  }
  void add_gap() override {}
  void add_count(std::uint8_t outcome, std::uint64_t times) override {
    kinds.insert(outcome);
    count += times;
  }
  void add(const StakeRow& row) override {
    promise(row.stake > 0 && row.win >= 0 && row.rounds >= 1, "a row has a stake and a round");
    promise(std::max(row.stake, row.win) <= logged_unit * 1'000'000'000'000'000, "amounts are within the limit");
    promise(row.line > last_line, "rows come in order, each once");
    last_line = row.line;
    ++count;
  }

  std::set<std::uint8_t> kinds;
  std::uint64_t count = 0;
  std::uint64_t last_line = 0;
};

void check_summary(const LogSummary& summary, const SeenLog& seen) {
  promise(seen.count > 0 && summary.notes.at(0).starts_with("Read " + with_commas(seen.count) + " "),
          "the summary says how much was read");
  promise(summary.notes.size() < 12, "the summary is short");
  for (const std::string& note : summary.notes) {
    promise(printable(note) == note, "a note is safe text");
  }
}

template <class Read>
SeenLog read_outcomes(Read read) {
  SeenLog whole;
  SeenLog groups;
  check_summary(read([&](const std::string& group) -> OutcomeSink& { return group.empty() ? whole : groups; }), whole);
  promise(groups.count == 0 || groups.count == whole.count, "any groups make up the whole log");
  return whole;
}

void read_spins(const LogRequest& request, std::size_t bins) {
  const SeenLog seen = read_outcomes(
      [&](const SinkFor<OutcomeSink>& sink_for) { return roulette::read_spin_log(request, bins, sink_for, sink_for); });
  promise(*seen.kinds.rbegin() < bins, "a spin is on the wheel");
}

void read_throws(const LogRequest& request) {
  const SeenLog seen =
      read_outcomes([&](const SinkFor<OutcomeSink>& sink_for) { return craps::read_throw_log(request, sink_for); });
  const int lowest = *seen.kinds.begin();
  const int highest = *seen.kinds.rbegin();
  promise(highest < 36 || (lowest >= craps::logged_total_base + 2 && highest <= craps::logged_total_base + 12),
          "throws are all pairs or all totals");
}

void read_stakes(LogRequest request) {
  if (!request.columns.empty()) {
    request.stake_column = "2";
    request.win_column = "3";
    request.columns.clear();
  }
  request.running_totals = std::exchange(request.each_column, false) ? std::optional(true) : std::nullopt;
  SeenLog seen;
  check_summary(read_stake_log(request, [&](const std::string&) -> StakeSink& { return seen; }), seen);
}

}  // namespace

void logs(std::string_view bytes) {
  const unsigned options = take_options(bytes);
  LogRequest request{
      .path = path_holding(bytes), .by = (options & 8U) != 0 ? "1" : "", .skip_invalid = (options & 4U) != 0};
  request.each_column = (options & 64U) != 0 && request.by.empty();
  if ((options & 16U) != 0) {
    request.columns.emplace_back("2");
  }
  if ((options & 32U) != 0) {
    request.columns.emplace_back("3");
  }
  if (options % 4 == 3) {
    read_stakes(request);
  } else if (options % 4 == 2) {
    read_throws(request);
  } else {
    read_spins(request, 37 + options % 4);
  }
}

void counts(std::string_view bytes) {
  const std::optional<Decimal> decimal = parse_decimal(bytes);
  if (const std::optional<std::uint64_t> count = parse_count(bytes)) {
    promise(parse_count(with_commas(*count)) == count, "a count reads back as it is shown");
    promise(!decimal || decimal->value == Fraction(std::to_string(*count)), "counts and decimals agree");
  }
  if (const std::optional<Fraction> fraction = parse_fraction(bytes)) {
    promise(fraction->get_den() > 0 && gcd(fraction->get_num(), fraction->get_den()) == 1, "fractions are reduced");
  }
  for (const char mark : {'.', ',', '\0'}) {
    const AmountReading amount = read_amount(bytes, mark);
    if (amount.fault == AmountFault::none) {
      const std::string shown = logged_amount_text(amount.value);
      promise(read_amount(shown, '.').value == amount.value, "an amount reads back as it is shown");
      promise(!decimal || mark != '.' || abs(decimal->value - parse_decimal(shown)->value) <= Fraction(1, 100'000),
              "amounts and decimals agree");
    }
  }
  // A table of counts with the bytes as its last count, or as its last rows.
  const std::string table = "Number;Count\n0;1\n1;2\n2;" + std::string(bytes);
  read_spins({.path = path_holding(table)}, 37);
}

}  // namespace longrun::fuzz
