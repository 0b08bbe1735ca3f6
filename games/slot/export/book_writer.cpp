#include "games/slot/export/book_writer.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/tables/json_writer.hpp"
#include "engine/support/atomic_file.hpp"
#include "games/slot/events/events.hpp"
#include "games/slot/export/upload_checks.hpp"
#include "longrun/engine/errors.hpp"

namespace longrun::slot {
namespace {

/// Compresses text of any length into one zstd frame, and gives that to `write` a piece at a time.
class ZstdStream {
 public:
  using Write = std::function<void(std::string_view)>;

  explicit ZstdStream(const Write& write) : write_(write) {
    checked(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1));
  }

  void add(std::string_view text) { compress(text, ZSTD_e_continue); }
  void finish() { compress({}, ZSTD_e_end); }

 private:
  static std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
      throw SystemError(std::string("cannot compress: ") + ZSTD_getErrorName(result));
    }
    return result;
  }

  void compress(std::string_view text, ZSTD_EndDirective directive) {
    ZSTD_inBuffer input{text.data(), text.size(), 0};
    for (bool is_done = false; !is_done;) {
      ZSTD_outBuffer output{room_.data(), room_.size(), 0};
      const std::size_t left = checked(ZSTD_compressStream2(context_.get(), &output, &input, directive));
      if (output.pos > 0) {
        write_({room_.data(), output.pos});
      }
      is_done = directive == ZSTD_e_end ? left == 0 : input.pos == input.size;
    }
  }

  const Write& write_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  std::string room_ = std::string(ZSTD_CStreamOutSize(), '\0');
};

// Playing this many spins takes about as long as writing a book, and finds rare rounds that many times as often.
constexpr double steps_searched_for_book = 64;
constexpr double least_rounds_searched_for_book = 10;
constexpr std::uint64_t pilot_steps_for_book = 4;
constexpr std::uint64_t least_pilot_steps = 50'000;
constexpr std::size_t table_piece_bytes = std::size_t{1} << 16U;

struct SummaryObserver : RoundObserver {
  // A stratum's key has a bit for each feature, and a byte for the size of the win.
  static_assert(max_features <= 56);

  void on_feature_start(const Award& award) { features |= std::uint64_t{1} << award.feature; }
  void on_step(std::uint64_t /*number*/, std::uint64_t /*total*/) { ++steps; }

  std::uint64_t features = 0;
  std::uint64_t steps = 0;
};

}  // namespace

template <class Visit>
void BookWriter::search(Visit visit) {
  SummaryObserver seen;
  for (std::uint64_t round = 0;;) {
    const std::unique_ptr<Draws> draws = game_.draws_at(request_.seed, round);
    NotedDraws noting(*draws, noted_);
    RulesPlayer player(game_, game_.draws_by_round() ? *draws : noting, seen);
    for (const std::uint64_t end = round + game_.block_rounds(); round < end; ++round, draws->end_round()) {
      if (request_.stop.stop_requested()) {
        throw ExportStopped();
      }
      seen = {};
      noted_.clear();
      const Credits credits = naming_round(round, [&] { return player.play().credits; });
      const std::optional<std::uint64_t> payout = credits > 0 ? payout_of(credits, game_.machine()) : 0;
      if (!payout) {
        refuse_payout(game_, request_.seed, round, credits);
      }
      if (!visit(round, RoundSummary{.payout = *payout, .features = seen.features}, seen.steps + 1)) {
        return;
      }
    }
  }
}

BookWriter::BookWriter(const SlotGame& game, const ExportRequest& request, std::filesystem::path folder)
    : game_(game), request_(request), folder_(std::move(folder)) {
  std::uint64_t steps = 0;
  search([&](std::uint64_t round, const RoundSummary& summary, std::uint64_t round_steps) {
    strata_.survey(summary);
    steps += round_steps;
    mean_steps_ = static_cast<double>(steps) / static_cast<double>(round + 1);
    return steps < std::max(least_pilot_steps, pilot_steps_for_book * request_.books);
  });
  strata_.set_rates(1 / std::max(least_rounds_searched_for_book, steps_searched_for_book / mean_steps_));
}

std::unique_ptr<Draws> BookWriter::draws_again(std::uint64_t round) const {
  if (game_.draws_by_round()) {
    return game_.draws_at(request_.seed, round);
  }
  std::vector<std::uint32_t> values(noted_.size());
  std::ranges::transform(noted_, values.begin(), &NotedDraw::value);
  return std::make_unique<ScriptedDraws>(std::move(values));
}

void BookWriter::write_books() {
  // The table needs each book's summary again, and a file keeps those out of memory.
  std::ofstream notes(notes_path());
  replace_file(folder_ / books_name(), [&](const ZstdStream::Write& write) {
    ZstdStream stream(write);
    std::string line;
    std::uint64_t id = 0;
    search([&](std::uint64_t round, const RoundSummary& summary, std::uint64_t /*steps*/) {
      if (!strata_.take(summary)) {
        return true;
      }
      const RoundEvents events = record_round(game_, *draws_again(round));
      line.clear();
      JsonWriter json(line);
      json.value(json.object([&] {
        json.field("id", ++id).field("payoutMultiplier", summary.payout).field("round", round + 1);
        json.field("events", [&] { write_events_json(events, game_.machine(), game_.bet(), line); });
      }));
      stream.add(line += '\n');
      notes << summary.payout << ' ' << summary.features << '\n';
      if (request_.on_progress && id % 256 == 0) {
        request_.on_progress(id, request_.books);
      }
      rounds_searched_ = round + 1;
      return id < request_.books;
    });
    stream.finish();
  });
  if (!notes.flush()) {
    throw SystemError("cannot write in " + folder_.string());
  }
}

TableFigures BookWriter::write_table(const std::vector<Figure>& figures) {
  strata_.calibrate(figures);
  TableFigures table{.values = std::vector<double>(figures.size()),
                     .books = std::vector<std::uint64_t>(figures.size())};
  std::uint64_t total_weight = 0;
  std::ifstream notes(notes_path());
  replace_file(folder_ / table_name(), [&](const auto& write) {
    std::string text;
    for (std::uint64_t id = 1; id <= request_.books; ++id) {
      RoundSummary book;
      if (!(notes >> book.payout >> book.features)) {
        throw SystemError("cannot read " + notes_path().string());
      }
      const std::uint64_t weight = strata_.next_weight(book);
      fmt::format_to(std::back_inserter(text), "{},{},{}\n", id, weight, book.payout);
      if (text.size() >= table_piece_bytes || id == request_.books) {
        request_.stop.stop_requested() ? throw ExportStopped() : write(std::exchange(text, {}));
      }
      total_weight += weight;
      table.largest_payout = std::max(table.largest_payout, book.payout);
      for (std::size_t place = 0; place < figures.size(); ++place) {
        const double value = figures[place].value(static_cast<double>(book.payout), book.features);
        table.values[place] += static_cast<double>(weight) * value;
        table.books[place] += value > 0 ? 1 : 0;
      }
    }
  });
  std::filesystem::remove(notes_path());
  std::ranges::for_each(table.values, [&](double& value) { value /= static_cast<double>(total_weight); });
  return table;
}

}  // namespace longrun::slot
