#pragma once

#include <memory>
#include <string>
#include <vector>

#include "games/play/narration.hpp"
#include "games/play/playable.hpp"
#include "longrun/games/play.hpp"

namespace longrun {

/// Carries out the table commands for any game. The rules must outlive it.
class CommandPlayer {
 public:
  CommandPlayer(const Ruleset& rules, ConsoleOptions options);

  /// Throws InputError for a command that could mean nothing in this game.
  void check(const TableCommand& command) const;

  /// A command that the house will not take is refused, and play goes on. Returns false once play has ended.
  bool carry_out(const TableCommand& command, std::uint64_t line);

  /// The same for a line as it was typed, which is refused if it is no command.
  bool carry_out_typed(std::string_view text, std::uint64_t line);

  /// The game, the seed and the bankroll, in a line.
  [[nodiscard]] std::string greeting() const;
  [[nodiscard]] bool keeps_ledger() const { return options_.keeps_ledger; }

  /// The totals of everything played, with the tables `ledger` and `refused` if they were kept.
  [[nodiscard]] Report report() const;

 private:
  void obey(const TableCommand& command, std::uint64_t line);
  void take_turn(const std::vector<std::string>& words, std::uint64_t line, bool asks);
  void record_turn(const Turn& turn, std::uint64_t line, bool is_new);
  void play_automatically(std::uint64_t count, std::uint64_t line);
  void check_room_for(std::uint64_t turns) const;
  void refuse(std::uint64_t line, const std::string& reason);
  void say(const std::string& text) const;
  [[nodiscard]] bool narrates() const { return options_.say && !options_.quiet; }
  [[nodiscard]] bool stopped() const { return options_.stop.stop_requested(); }
  [[nodiscard]] Cell money_cell(Money amount) const;
  [[nodiscard]] Table totals() const;

  const Ruleset& rules_;
  ConsoleOptions options_;
  std::unique_ptr<Narrator> narrator_;
  std::unique_ptr<Playable> playable_;
  Money first_bankroll_;
  std::uint64_t turns_ = 0;
  std::uint64_t settled_ = 0;
  std::uint64_t wins_ = 0;
  Money wagered_ = 0;
  Table ledger_;
  Table refused_;
};

}  // namespace longrun
