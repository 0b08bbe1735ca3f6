#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "games/rows/noted_draws.hpp"
#include "games/slot/export/strata.hpp"
#include "games/slot/play/slot_game.hpp"
#include "longrun/games/export.hpp"

namespace longrun::slot {

/// Thrown once the request's stop is set.
struct ExportStopped : std::exception {};

/// What a lookup table comes to, by the weights that were written.
struct TableFigures {
  /// For each figure: its value, and how many books add to it.
  std::vector<double> values;
  std::vector<std::uint64_t> books;
  std::uint64_t largest_payout = 0;
};

/// Writes one bet's files, in memory that does not grow with the books. They are chosen rounds of the run with the
/// request's seed.
class BookWriter {
 public:
  /// It plays the pilot run. The game and the request must outlive it.
  BookWriter(const SlotGame& game, const ExportRequest& request, std::filesystem::path folder);

  [[nodiscard]] std::string books_name() const { return "books_" + game_.bet().name + ".jsonl.zst"; }
  [[nodiscard]] std::string table_name() const { return "lookUpTable_" + game_.bet().name + "_0.csv"; }
  /// The mean number of spins, turns, picks and respins in a round.
  [[nodiscard]] double mean_steps() const { return mean_steps_; }
  [[nodiscard]] std::uint64_t rounds_searched() const { return rounds_searched_; }

  void write_books();
  /// It comes after the books, since the weights depend on all of them.
  TableFigures write_table(const std::vector<Figure>& figures);

 private:
  /// Gives `visit` each round's number, from 0, its summary and its steps, until that returns false.
  template <class Visit>
  void search(Visit visit);
  /// The draws of the round that the search has just played.
  [[nodiscard]] std::unique_ptr<Draws> draws_again(std::uint64_t round) const;
  [[nodiscard]] std::filesystem::path notes_path() const { return folder_ / "summaries"; }

  const SlotGame& game_;
  const ExportRequest& request_;
  std::filesystem::path folder_;
  Strata strata_;
  /// These are the latest round's draws, if the game cannot go straight to a round.
  std::vector<NotedDraw> noted_;
  double mean_steps_ = 1;
  std::uint64_t rounds_searched_ = 0;
};

}  // namespace longrun::slot
