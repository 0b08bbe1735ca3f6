#include "games/session/session_narration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "engine/support/text.hpp"
#include "games/session/result_source.hpp"
#include "games/session/round_source.hpp"
#include "games/session/session_findings.hpp"
#include "games/session/session_loop.hpp"
#include "games/table/money.hpp"

namespace longrun {
namespace {

struct ToldLine {
  /// It is "print" for the strategy's own lines, and "order" for what it did.
  const char* kind;
  std::string text;
};

// It passes on a strategy's decisions, and keeps the last one in words.
class ToldDecider final : public Decider {
 public:
  ToldDecider(std::unique_ptr<Decider> decider, const BettingTable& table, std::vector<ToldLine>& lines)
      : decider_(std::move(decider)), table_(table), lines_(lines) {}

  [[nodiscard]] std::string first_memory() override { return decider_->first_memory(); }

  Decision decide(const Situation& situation) override {
    Decision decision = decider_->decide(situation);
    lines_.clear();
    for (const std::string& line : decision.printed) {
      lines_.push_back({.kind = "print", .text = line});
    }
    Layout layout = situation.layout;
    Money bankroll = situation.bankroll;
    for (const Order& order : decision.orders) {
      const OrderResult result = table_.carry_out(layout, order, bankroll);
      lines_.push_back({.kind = "order", .text = order_words(order, result, bankroll)});
      bankroll -= result.cost;
    }
    if (decision.quits) {
      lines_.push_back({.kind = "order", .text = "Quits"});
    }
    return decision;
  }

 private:
  [[nodiscard]] std::string order_words(const Order& order, const OrderResult& result, Money bankroll) const {
    const std::string& bet = table_.bet_names()[order.bet];
    const auto money = [&](Money amount) { return show_money(amount, table_.money_parts()); };
    if (result.unaffordable) {
      return fmt::format("Cannot cover {} on {} with a bankroll of {}", money(order.amount), bet, money(bankroll));
    }
    if (!result.refusal.empty()) {
      return "Is refused: " + result.refusal;
    }
    if (const MachineTable* machine = as_machine(table_);
        machine != nullptr && machine->reserve() > 0 && order.action == Order::Action::bet) {
      const Money reserve = machine->paid_on(order.amount, machine->reserve());
      return fmt::format("Bets {} on {}, and sets {} aside for extra stakes", money(order.amount - reserve), bet,
                         money(reserve));
    }
    if (order.action == Order::Action::bet) {
      const Money commission = result.cost - order.amount;
      return fmt::format("Bets {} on {}{}", money(order.amount), bet,
                         commission > 0 ? fmt::format(", and pays {} in commission", money(commission)) : "");
    }
    if (order.action == Order::Action::take) {
      return fmt::format("Takes {} down from {}", money(-result.cost), bet);
    }
    return fmt::format("Calls {} {}", bet, order.action == Order::Action::on ? "on" : "off");
  }

  std::unique_ptr<Decider> decider_;
  const BettingTable& table_;
  std::vector<ToldLine>& lines_;
};

class SessionNarration {
 public:
  SessionNarration(const SessionJob& job, const Narrator* narrator, const SessionReplay& replay)
      : job_(job),
        table_(job.table()),
        narrator_(narrator),
        replay_(replay),
        block_{.seed = replay.seed, .index = (replay.session - 1) / job.block_rounds()},
        place_in_block_((replay.session - 1) % job.block_rounds()),
        player_(table_, told_strategy(), job.terms()) {}

  Report play() {
    const PlayerState start = player_.start();
    say(fmt::format("Session {} of {}, with a bankroll of {}\n", with_commas(replay_.session),
                    printable(job_.strategies().front().name), money(job_.terms().bankroll)));
    tell_decision(start);
    PlayedSession session;
    if (const MachineTable* machine = as_machine(table_)) {
      play_on(RoundSource(*machine), session);
    } else {
      play_on(ResultSource(table_, best_isa()), session);
    }
    say("\n");
    return report_of(session);
  }

 private:
  Strategy told_strategy() {
    return {.make_decider = [this](const BettingTable& table, const SessionTerms& terms) {
      return std::make_unique<ToldDecider>(job_.strategies().front().make_decider(table, terms), table, lines_);
    }};
  }

  template <class Source>
  void play_on(Source source, PlayedSession& session) {
    source.restart(block_, place_in_block_);
    play_session(player_, source, session, [this](const PlayerState& before, TurnResult turn, PlayerState& after) {
      tell_turn(before, turn);
      tell_decision(after);
      // An answer that is remembered would not be asked for again, and so would not be told.
      player_.forget_all_but(after);
      if (replay_.stop.stop_requested() && after.ending == Ending::none) {
        after.ending = Ending::cut;
        is_complete_ = false;
      }
    });
  }

  // The narrator plays the round again, on draws of its own that keep in step with the session's.
  std::string machine_round_text(const PlayerState& before) {
    const std::uint64_t earlier = turns_ - 1;
    const Game& game = narrator_->game();
    if (earlier % game.block_rounds() == 0) {
      const Block block{.seed = seed_of_session(block_, place_in_block_), .index = earlier / game.block_rounds()};
      draws_ = earlier == 0 ? game.block_draws(block) : game.continue_in(block, *draws_);
    }
    const MachineTable* machine = as_machine(table_);
    if (machine != nullptr && machine->optional_stakes() != nullptr) {
      machine->limit_stakes(*draws_, before.on_table, before.bankroll);
    }
    const Narrator* when_short = machine != nullptr && machine->has_short_plays()
                                     ? machine->play_within(before.on_table, before.bankroll).narrator.get()
                                     : nullptr;
    const RoundTrace trace = (when_short != nullptr ? when_short : narrator_)->tell(*draws_);
    draws_->end_round();
    return (when_short != nullptr ? "  Can afford only some of the choices\n" : "") + trace_text(trace);
  }

  void tell_turn(const PlayerState& before, TurnResult turn) {
    ++turns_;
    const std::string& result = table_.results()[turn.result].name;
    std::string text;
    if (as_machine(table_) != nullptr) {
      text = fmt::format("\nRound {}\n{}", with_commas(turns_),
                         narrator_ != nullptr && replay_.say ? machine_round_text(before) : "");
    } else {
      text = fmt::format("\n{} {}: {}{}\n", table_.turn_kind() == TurnKind::roll ? "Roll" : "Spin", with_commas(turns_),
                         result, player_.passes_dice(before, turn) ? ", a seven-out" : "");
    }
    Layout layout = player_.layout(before.position);
    Money wagered = 0;
    Money returned = 0;
    for (Settlement settled : table_.resolve(layout, turn.result)) {
      settled.returned += turn.paid - turn.unstaked;
      settled.wagered -= turn.unstaked;
      wagered += settled.wagered;
      returned += settled.returned;
      text += fmt::format("  {} {}\n", printable(table_.bet_names()[settled.bet]),
                          settlement_words(settled, table_.money_parts()));
    }
    say(text);
    if (is_listed()) {
      ledger_.rows.push_back({static_cast<std::int64_t>(turns_), result, cell(wagered), cell(returned),
                              cell(before.bankroll + returned + turn.unstaked), cell(layout.money())});
    }
  }

  void tell_decision(const PlayerState& after) {
    // After the last round the strategy is asked only to see whether it is ruined, and its bets are not made.
    if (after.ending == Ending::out_of_rounds) {
      lines_.clear();
    }
    std::string text;
    for (const auto& [kind, line] : std::exchange(lines_, {})) {
      text += fmt::format("  {}{}\n", kind == std::string_view("print") ? "> " : "", printable(line));
      if (is_listed()) {
        decisions_.rows.push_back({static_cast<std::int64_t>(turns_), kind, line});
      }
    }
    say(fmt::format("{}  Bankroll {}.{}\n", text, money(after.bankroll),
                    after.ending == Ending::none ? layout_words(player_.layout(after.position)) : ""));
  }

  [[nodiscard]] std::string layout_words(const Layout& layout) const {
    std::vector<std::string> stakes;
    stakes.reserve(layout.stakes.size());
    for (const Stake& stake : layout.stakes) {
      stakes.push_back(fmt::format("{} on {}", money(stake.amount), printable(table_.bet_names()[stake.bet])));
    }
    return (layout.point != 0 ? fmt::format(" The point is {}.", layout.point) : "") +
           (stakes.empty() ? "" : fmt::format(" Up: {}.", fmt::join(stakes, ", ")));
  }

  Report report_of(const PlayedSession& session) {
    Report report;
    report.title = "One session";
    report.game = job_.game();
    report.run = {{"session", static_cast<std::int64_t>(replay_.session)},
                  {"seed", std::to_string(replay_.seed)},
                  {"streams", std::int64_t{stream_format}},
                  {"complete", is_complete_}};
    std::ranges::copy(session_fields(job_), std::back_inserter(report.run));
    if (replay_.lists_rounds) {
      report.tables = {std::move(ledger_), std::move(decisions_)};
      if (!is_listed()) {
        report.notes.push_back(fmt::format("Only the first {} rounds are listed.", with_commas(max_rounds_in_ledger)));
      }
    }
    const Style amounts = table_.money_parts() == 1 ? Style::count : Style::number;
    report.tables.push_back(
        {.key = "totals",
         .title = "Totals",
         .columns = {{"ending", "Ending"},
                     {"rounds_played", "Rounds played", Style::count},
                     {"final_bankroll", "Final bankroll", amounts},
                     {"total_wagered", "Total wagered", amounts},
                     {"drawdown", "Drawdown", amounts}},
         .rows = {{ending_name(session.ending, job_.terms()), static_cast<std::int64_t>(session.rounds),
                   cell(session.final_bankroll), cell(session.wagered), cell(session.drawdown)}}});
    return report;
  }

  static constexpr std::uint64_t max_rounds_in_ledger = 100'000;

  [[nodiscard]] bool is_listed() const { return replay_.lists_rounds && turns_ <= max_rounds_in_ledger; }
  [[nodiscard]] std::string money(Money amount) const { return show_money(amount, table_.money_parts()); }
  [[nodiscard]] Cell cell(Money amount) const { return money_cell(amount, table_.money_parts()); }

  void say(std::string_view text) const {
    if (replay_.say) {
      replay_.say(text);
    }
  }

  const SessionJob& job_;
  const BettingTable& table_;
  const Narrator* narrator_;
  const SessionReplay& replay_;
  Block block_;
  std::uint64_t place_in_block_;
  std::vector<ToldLine> lines_;
  Player player_;
  std::unique_ptr<Draws> draws_;
  std::uint64_t turns_ = 0;
  bool is_complete_ = true;
  Table ledger_{.key = "ledger",
                .columns = {{"number"}, {"result"}, {"wagered"}, {"returned"}, {"bankroll"}, {"on_table"}}};
  Table decisions_{.key = "decisions", .columns = {{"after"}, {"kind"}, {"text"}}};
};

}  // namespace

Report narrate_session(const SessionJob& job, const Narrator* narrator, const SessionReplay& replay) {
  return SessionNarration(job, narrator, replay).play();
}

}  // namespace longrun
