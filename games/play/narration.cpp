#include "games/play/narration.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "analysis/tables/json_writer.hpp"
#include "engine/support/option_range.hpp"
#include "engine/support/text.hpp"

namespace longrun {
namespace {

std::string face_text(const Face& face, bool marks_wins) {
  std::string text = face.times > 1 ? fmt::format("{} of {}", face.times, face.name) : face.name;
  for (const std::string& more : {face.cash, face.value}) {
    text += more.empty() ? "" : " " + more;
  }
  text += face.cell_multiplier > 0 ? fmt::format(" (x{})", face.cell_multiplier) : "";
  return printable(text) + (marks_wins && face.wins ? "*" : "");
}

// This gives "[ APPLE | COIN | APPLE ]" for each row, with the columns lined up.
std::vector<std::string> face_rows(const Step& step, bool marks_wins) {
  std::vector<std::string> rows(step.faces.size(), "[");
  for (std::size_t column = 0; !rows.empty() && column < step.faces.front().size(); ++column) {
    std::size_t width = 0;
    for (const std::vector<Face>& faces : step.faces) {
      width = std::max(width, face_text(faces[column], marks_wins).size());
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] += fmt::format(" {:<{}} {}", face_text(step.faces[row][column], marks_wins), width,
                               column + 1 == step.faces[row].size() ? ']' : '|');
    }
  }
  if (!rows.empty() && std::ranges::any_of(step.faces.front(), &Face::is_on_top)) {
    rows.front() += " top row";
  }
  return rows;
}

// This gives "Dealer: A♠ 10♥ (21)".
std::string hand_text(const RoundTrace::Hand& hand) {
  std::string text = hand.label.empty() ? "" : hand.label + ":";
  for (const Face& card : hand.cards) {
    text += (text.empty() ? "" : " ") + card.name + (card.is_held ? "*" : "");
  }
  return printable(hand.value.empty() ? text : text + " (" + hand.value + ")");
}

std::vector<std::string> shown_rows(const Step& step, bool marks_wins) {
  std::vector<std::string> rows = face_rows(step, marks_wins);
  std::ranges::transform(step.hands, std::back_inserter(rows), hand_text);
  return rows;
}

Table& table_for(Report& report, const std::string& key, const std::vector<Column>& columns) {
  const auto found = std::ranges::find(report.tables, key, &Table::key);
  return found != report.tables.end() ? *found : report.tables.emplace_back(Table{.key = key, .columns = columns});
}

}  // namespace

RoundTrace Narrator::round(std::uint64_t seed, std::uint64_t number) const {
  check_range("round", number, 1, max_rounds);
  return tell_round(*this, *draws_at(seed, number - 1), number);
}

RoundTrace tell_round(const Narrator& narrator, Draws& draws, std::uint64_t number, Chooser chooser) {
  try {
    RoundTrace trace = narrator.tell_choosing(draws, chooser);
    if (chooser.waiting()) {
      trace = *chooser.waiting();
    }
    return trace;
  } catch (const InputError& error) {
    throw InputError(fmt::format("in round {}, {}", number, error.what()));
  }
}

std::unique_ptr<Draws> Narrator::draws_at(std::uint64_t seed, std::uint64_t round) const {
  return draws_at_round(game(), seed, round);
}

std::vector<std::uint32_t> MachineNarrator::find_stops(const std::vector<std::string>& /*words*/) const {
  throw InputError("this game makes its own draws; write 'deal' alone");
}

Step TableNarrator::table_step(const std::vector<int>& numbers) const {
  Step step;
  std::vector<Face>& row = step.faces.emplace_back();
  for (const int number : numbers) {
    row.push_back({.name = std::to_string(number)});
  }
  return step;
}

std::string step_text(const Step& step) {
  std::string text;
  // In a single row, the events say which faces won.
  for (const std::string& row : shown_rows(step, step.faces.size() > 1)) {
    text += "  " + row + '\n';
  }
  for (const std::string& event : step.events) {
    text += "  " + printable(event) + '\n';
  }
  return text;
}

std::string trace_text(const RoundTrace& trace) {
  std::string text;
  for (const Step& step : trace.steps) {
    text += printable(step.title) + (step.chance.empty() ? "" : ", " + step.chance) + '\n';
    text += step_text(step);
  }
  return trace.waiting ? text : text + printable(trace.result) + '\n';
}

void add_trace(Report& report, std::uint64_t round, const RoundTrace& trace) {
  const auto round_cell = static_cast<std::int64_t>(round);
  table_for(report, "rounds", {{"round"}, {"pay"}, {"hit"}, {"result"}, {"raised"}})
      .rows.push_back({round_cell, to_double(trace.pay), trace.hit, trace.result,
                       trace.raised > 0 ? Cell(to_double(trace.raised)) : Cell()});
  std::int64_t number = 0;
  for (const Step& step : trace.steps) {
    table_for(report, "scenes", {{"round"}, {"scene"}, {"title"}, {"chance"}, {"faces"}})
        .rows.push_back({round_cell, ++number, step.title, step.chance.empty() ? Cell() : Cell(step.chance),
                         fmt::format("{}", fmt::join(shown_rows(step, false), step.hands.empty() ? " " : "; "))});
    for (const std::string& event : step.events) {
      table_for(report, "events", {{"round"}, {"scene"}, {"text"}}).rows.push_back({round_cell, number, event});
    }
  }
  std::string line;
  JsonWriter json(line);
  json.value(json.object([&] {
    json.field("round", round).field("pay", to_double(trace.pay)).field("events", RawJson{events_json(trace)});
  }));
  table_for(report, "round_events", {{json_row_key}}).rows.push_back({std::move(line)});
}

RoundSeries::RoundSeries(const Narrator& narrator, std::uint64_t seed, std::uint64_t first_round, Answers answers)
    : narrator_(narrator), seed_(seed), answers_(std::move(answers)) {
  wind_to(first_round);
}

RoundSeries RoundSeries::of_player(const Narrator& narrator, std::uint64_t seed) {
  RoundSeries series(narrator, seed);
  series.keeps_state_ = true;
  return series;
}

// The user's choices take other draws than the strategy's would, so the block is played on from the first of them.
void RoundSeries::wind_to(std::uint64_t round) {
  const auto first = answers_.lower_bound(round - ((round - 1) % narrator_.game().block_rounds()));
  rounds_before_ = (first == answers_.end() ? round : std::min(round, first->first)) - 1;
  if (keeps_state_ && narrator_.game().carries() && round > narrator_.game().block_rounds()) {
    rounds_before_ = 0;
  }
  draws_ = narrator_.draws_at(seed_, rounds_before_);
  while (rounds_before_ + 1 < round) {
    if (answers_.contains(rounds_before_ + 1)) {
      next();
    } else {
      narrator_.game().play(*draws_);
      end_round();
    }
  }
}

void RoundSeries::limit_stakes(std::uint64_t bankroll) {
  const OptionalStakes* game = narrator_.game().optional_stakes();
  if (game != nullptr && bankroll < game->ample_stakes()) {
    short_bankrolls_[rounds_before_ + 1] = bankroll;
    // Like an answer, a limit changes the round's draws, so winding must tell the round again.
    answers_.try_emplace(rounds_before_ + 1);
  }
}

RoundTrace RoundSeries::next(bool asks) {
  const auto bankroll = short_bankrolls_.find(rounds_before_ + 1);
  const auto limit_to = [&](std::uint64_t most) { narrator_.game().optional_stakes()->limit_stakes(*draws_, most); };
  if (bankroll != short_bankrolls_.end()) {
    limit_to(bankroll->second);
  }
  const auto given = answers_.find(rounds_before_ + 1);
  RoundTrace trace = tell_round(narrator_, *draws_, rounds_before_ + 1,
                                Chooser(given == answers_.end() ? std::vector<std::size_t>() : given->second, asks));
  if (bankroll != short_bankrolls_.end()) {
    limit_to(UINT64_MAX);
  }
  if (!trace.waiting) {
    end_round();
  }
  return trace;
}

RoundTrace RoundSeries::answer(std::size_t option) {
  answers_[rounds_before_ + 1].push_back(option);
  wind_to(rounds_before_ + 1);
  return next(true);
}

void RoundSeries::end_round() {
  draws_->end_round();
  if (const Game& game = narrator_.game(); ++rounds_before_ % game.block_rounds() == 0) {
    draws_ = keeps_state_ ? game.continue_in({.seed = seed_, .index = rounds_before_ / game.block_rounds()}, *draws_)
                          : narrator_.draws_at(seed_, rounds_before_);
  }
}

}  // namespace longrun
