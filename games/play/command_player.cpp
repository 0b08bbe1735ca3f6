#include "games/play/command_player.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "engine/support/text.hpp"
#include "engine/support/text_file.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/catalogue.hpp"

namespace longrun {
namespace {

constexpr Money default_console_stakes = 1000;
// One more roll or spin cannot take a total from here past 64 bits.
constexpr Money max_counted_money = 1'000'000'000'000'000'000;

Cell whole_cell(std::uint64_t count) { return static_cast<std::int64_t>(count); }

}  // namespace

std::unique_ptr<Playable> Narrator::playable(const Ruleset& /*ruleset*/, const ConsoleOptions& /*options*/) const {
  throw InputError("this game takes no commands; play it with " + option_words("rounds"));
}

std::unique_ptr<Playable> MachineNarrator::playable(const Ruleset& /*ruleset*/, const ConsoleOptions& options) const {
  const Uint128 bankroll =
      options.bankroll ? Uint128{*options.bankroll} * credit() : Uint128{stake()} * default_console_stakes;
  if (bankroll > max_counted_money) {
    throw InputError(fmt::format("this machine counts no higher than {}; give a smaller {}",
                                 with_commas(max_counted_money / credit()), option_words("bankroll")));
  }
  return make_playable_machine(*this, static_cast<Money>(bankroll), options.seed);
}

std::unique_ptr<Playable> TableNarrator::playable(const Ruleset& ruleset, const ConsoleOptions& options) const {
  if (!options.bet.empty()) {
    throw InputError("at a table, the commands make the bets; leave out " + option_words("bet"));
  }
  const std::optional<Money> given = options.bankroll;
  return make_playable_table(ruleset.table(), *this, given.value_or(default_console_stakes), options.seed);
}

CommandPlayer::CommandPlayer(const Ruleset& rules, ConsoleOptions options)
    : rules_(rules),
      options_(std::move(options)),
      narrator_(rules.narrator(options_.bet)),
      playable_(narrator_->playable(rules, options_)),
      first_bankroll_(playable_->bankroll()),
      ledger_{.key = "ledger",
              .columns = {{"number"},
                          {"line"},
                          {"result"},
                          {"wagered"},
                          {"returned"},
                          {"net"},
                          {"bankroll"},
                          {"on_table"},
                          {"point"}}},
      refused_{.key = "refused", .columns = {{"line"}, {"reason"}}} {}

void CommandPlayer::check(const TableCommand& command) const {
  const bool is_turn = command.verb == TableCommand::Verb::roll || command.verb == TableCommand::Verb::spin;
  if (is_turn && command.verb != playable_->verb()) {
    throw InputError(fmt::format("a {} game has no '{}'; write '{}'", rules_.source.info.kind, verb_name(command.verb),
                                 verb_name(playable_->verb())));
  }
  playable_->check(command);
}

bool CommandPlayer::carry_out(const TableCommand& command, std::uint64_t line) {
  try {
    check(command);
    obey(command, line);
  } catch (const InputError& refusal) {
    refuse(line, refusal.what());
  }
  return command.verb != TableCommand::Verb::quit && !stopped();
}

bool CommandPlayer::carry_out_typed(std::string_view text, std::uint64_t line) {
  try {
    const std::string typed = decode_text(text, "the line");
    const std::optional<TableCommand> command = playable_->offers(typed)
                                                    ? TableCommand{.verb = TableCommand::Verb::choose, .words = {typed}}
                                                    : parse_command(typed);
    return !command || carry_out(*command, line);
  } catch (const InputError& error) {
    refuse(line, error.what());
    return true;
  }
}

void CommandPlayer::obey(const TableCommand& command, std::uint64_t line) {
  using Verb = TableCommand::Verb;
  switch (command.verb) {
    case Verb::bet:
    case Verb::take:
    case Verb::on:
    case Verb::off:
      if (const std::string reply = playable_->order(command); narrates()) {
        say(reply + '\n');
      }
      break;
    case Verb::roll:
    case Verb::spin:
      check_room_for(1);
      take_turn(command.words, line, true);
      break;
    case Verb::choose:
      record_turn(playable_->choose(fmt::format("{}", fmt::join(command.words, " "))), line, false);
      break;
    case Verb::automatic:
      play_automatically(command.number, line);
      break;
    case Verb::quiet:
      options_.quiet = command.number != 0;
      break;
    case Verb::table:
      say(playable_->status() + '\n');
      break;
    case Verb::rules:
      if (options_.say) {
        say(rules_text(rules_, options_.bet));
      }
      break;
    case Verb::help:
      say(playable_->help() +
          "table            Show the bankroll and any bets\n"
          "quiet            Leave out the narration, until 'quiet off'\n"
          "rules            Show how the game is played and what it pays\n"
          "quit             Leave, with the totals\n");
      break;
    case Verb::quit:
      break;
  }
}

void CommandPlayer::check_room_for(std::uint64_t turns) const {
  if (keeps_ledger() && turns_ + turns > max_listed_rounds) {
    throw InputError(
        fmt::format("a ledger holds at most {} {}s", with_commas(max_listed_rounds), verb_name(playable_->verb())));
  }
}

void CommandPlayer::take_turn(const std::vector<std::string>& words, std::uint64_t line, bool asks) {
  if (std::max(wagered_, playable_->bankroll()) > max_counted_money) {
    throw InputError("the house counts no higher than " + show_money(max_counted_money, playable_->unit()));
  }
  record_turn(asks ? playable_->turn_asking(words, narrates()) : playable_->turn(words, narrates()), line, true);
}

void CommandPlayer::record_turn(const Turn& turn, std::uint64_t line, bool is_new) {
  const bool waits = !turn.question.empty();
  if (narrates() || waits) {
    say(fmt::format("{}{}{}\n",
                    is_new ? fmt::format("\n{} {}\n", playable_->turn_title(), with_commas(turns_ + 1)) : "",
                    turn.narration, waits ? turn.question : playable_->status()));
  }
  if (waits) {
    return;
  }
  ++turns_;
  settled_ += turn.settled;
  wins_ += turn.wins;
  wagered_ += turn.wagered;
  if (keeps_ledger()) {
    const Layout layout = playable_->layout();
    ledger_.rows.push_back({whole_cell(turns_), whole_cell(line), turn.result, money_cell(turn.wagered),
                            money_cell(turn.returned), money_cell(turn.net), money_cell(playable_->bankroll()),
                            layout.money(), layout.point == 0 ? Cell() : whole_cell(layout.point)});
  }
}

void CommandPlayer::play_automatically(std::uint64_t count, std::uint64_t line) {
  check_room_for(count);
  const Layout bets = playable_->layout();
  const std::uint64_t settled_before = settled_;
  const std::uint64_t wins_before = wins_;
  std::uint64_t done = 0;
  for (; done < count && !stopped(); ++done) {
    playable_->renew(bets);
    take_turn({}, line, false);
  }
  say(fmt::format("{}: {} settled, {} won. {}\n", counted(done, verb_name(playable_->verb())),
                  counted(settled_ - settled_before, "bet"), with_commas(wins_ - wins_before), playable_->status()));
}

void CommandPlayer::refuse(std::uint64_t line, const std::string& reason) {
  say(fmt::format("Refused (line {}): {}\n", line, printable(reason)));
  if (keeps_ledger()) {
    refused_.rows.push_back({whole_cell(line), reason});
  }
}

void CommandPlayer::say(const std::string& text) const {
  if (options_.say) {
    options_.say(text);
  }
}

std::string CommandPlayer::greeting() const {
  return fmt::format("{}, seed {}. {}", printable(rules_.source.info.name), options_.seed, playable_->status());
}

Cell CommandPlayer::money_cell(Money amount) const { return longrun::money_cell(amount, playable_->unit()); }

Table CommandPlayer::totals() const {
  const Money on_table = playable_->layout().money();
  const Style money = playable_->unit() == 1 ? Style::count : Style::number;
  return {.key = "totals",
          .title = "Totals",
          .columns = {{"games", "Bets settled", Style::count},
                      {"wins", "Hits", Style::count},
                      {"share_won", "Hit frequency", Style::percent},
                      {"wagered", "Wagered", money},
                      {"bankroll", "Bankroll", money},
                      {"on_table", "On the table", Style::count},
                      {"net", "Net", money}},
          .rows = {{whole_cell(settled_), whole_cell(wins_),
                    settled_ > 0 ? Cell(static_cast<double>(wins_) / static_cast<double>(settled_)) : Cell(),
                    money_cell(wagered_), money_cell(playable_->bankroll()), on_table,
                    money_cell(playable_->bankroll() + on_table - first_bankroll_)}}};
}

Report CommandPlayer::report() const {
  Report report;
  report.title = "Play";
  report.game = rules_.source.info;
  report.warnings = rules_.source.warnings;
  report.run = {{"rounds", whole_cell(turns_)},
                {"seed", std::to_string(options_.seed)},
                {"streams", std::int64_t{stream_format}},
                {"bankroll", money_cell(first_bankroll_)},
                {"complete", !stopped()}};
  if (!options_.bet.empty()) {
    report.run.emplace_back("bet", options_.bet);
  }
  if (keeps_ledger()) {
    report.tables = {ledger_, refused_};
  }
  report.tables.push_back(totals());
  return report;
}

}  // namespace longrun
