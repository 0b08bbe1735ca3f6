#include <fmt/format.h>

#include "analysis/audit/logs/generator_log.hpp"
#include "analysis/audit/sequence/range_checks.hpp"
#include "analysis/audit/sequence/shuffle_checks.hpp"
#include "engine/support/option_range.hpp"
#include "engine/support/text.hpp"
#include "games/audit/auditor.hpp"

namespace longrun {
namespace {

struct LoggedValues final : LoggedGroup {
  explicit LoggedValues(const WholeRange& range) : checks(range) {}

  [[nodiscard]] std::uint64_t rounds() const override { return checks.count(); }
  [[nodiscard]] std::size_t check_count() const override { return RangeChecks::check_count; }
  [[nodiscard]] Findings assess(const CheckTerms& terms) const override { return checks.findings(terms.level); }

  RangeChecks checks;
};

struct LoggedShuffles final : LoggedGroup {
  [[nodiscard]] std::uint64_t rounds() const override { return checks.value().count(); }
  [[nodiscard]] std::size_t check_count() const override { return ShuffleChecks::check_count; }
  [[nodiscard]] Findings assess(const CheckTerms& terms) const override {
    return checks.value().findings(deck.names, terms.level);
  }

  Deck deck;
  // The first line shows how many cards are drawn.
  std::optional<ShuffleChecks> checks;
};

DrawOrder draw_order_of(const GeneratorOutput& output) {
  const std::string& order = output.draw_order;
  if (order.empty()) {
    return DrawOrder::unknown;
  }
  if (!output.shuffles) {
    throw InputError(
        fmt::format("{} is for draws; leave it out, or add {}", option_words("draw_order"), option_words("shuffles")));
  }
  if (order != "test" && order != "ignore") {
    throw InputError(fmt::format("{} cannot be {}; give test or ignore", option_words("draw_order"), in_quotes(order)));
  }
  return order == "test" ? DrawOrder::test : DrawOrder::ignore;
}

class GeneratorAuditor final : public Auditor {
 public:
  explicit GeneratorAuditor(const GeneratorOutput& output)
      : range_(output.range.empty() ? std::nullopt : std::optional(WholeRange::parse(output.range))),
        shuffles_(output.shuffles),
        order_(draw_order_of(output)) {
    check_range("shuffles", shuffles_, 2, max_shuffled_cards);
    if (!range_ && !shuffles_) {
      throw InputError(fmt::format("say what the generator gives, with {} or {}", option_words("range", "1..49"),
                                   option_words("shuffles", "52")));
    }
    if (range_ && shuffles_ && range_->span >= max_shuffled_cards) {
      throw InputError(fmt::format("a deck has at most {} cards; give a narrower {}", with_commas(max_shuffled_cards),
                                   option_words("range")));
    }
  }

  [[nodiscard]] std::string name() const {
    const std::string values = range_ ? range_->text() : counted(shuffles_.value_or(0), "card");
    return (shuffles_ ? "Shuffler of " : "Generator of ") + values;
  }

  [[nodiscard]] ReadLog read(const AuditRequest& request) const override {
    refuse_stake_options(request);
    const LogRequest& log = request.log;
    if (!log.by.empty() || log.each_column || !log.read_as.empty() || !request.bet.empty()) {
      throw InputError(
          fmt::format("a generator's output is one sequence of its own values; leave out {}, {}, {} and {}",
                      option_words("by"), option_words("each_column"), option_words("read"), option_words("bet")));
    }
    if (shuffles_) {
      return read_lines(log, *shuffles_, request.alpha);
    }
    const auto values = std::make_shared<LoggedValues>(range_.value());
    return {.summary = read_values(log, range_.value(), [&](auto offsets) { values->checks.add(offsets); }),
            .groups = {{"", values}}};
  }

 private:
  [[nodiscard]] ReadLog read_lines(const LogRequest& log, std::size_t count, double alpha) const {
    const auto lines = std::make_shared<LoggedShuffles>();
    // With a range, the count is that of a line's cards, or else of a shoe's.
    const std::size_t faces = range_ ? range_->span + 1 : count;
    Deck& deck = lines->deck = {.size = count % faces == 0 ? count : faces, .numbers = range_};
    const auto add = [&](std::span<const std::uint16_t> cards) {
      if (count != deck.size && count != cards.size()) {
        throw InputError(fmt::format("{}: the lines have {} of {}; give {} one of those two numbers", log.path,
                                     counted(cards.size(), "card"), deck.size, option_words("shuffles")));
      }
      if (order_ == DrawOrder::ignore && cards.size() == deck.size) {
        throw InputError(
            fmt::format("{}: each line has the whole deck, so there is only its order to test; leave out {}", log.path,
                        option_words("draw_order")));
      }
      (lines->checks ? *lines->checks : lines->checks.emplace(deck.size, cards.size(), deck.copies, order_)).add(cards);
    };
    LogSummary summary = read_shuffles(log, deck, add);
    ShuffleChecks& checks = lines->checks.value();
    checks.finish();
    if (const std::optional<std::string> doubt = checks.doubt_about_order(alpha)) {
      throw InputError(fmt::format("{}: {}; give {} if they were sorted afterwards, or {} if they came out that way",
                                   log.path, *doubt, option_words("draw_order", "ignore"),
                                   option_words("draw_order", "test")));
    }
    return {.summary = std::move(summary), .groups = {{"", lines}}};
  }

  std::optional<WholeRange> range_;
  std::optional<std::uint64_t> shuffles_;
  DrawOrder order_;
};

}  // namespace

Report audit_generator(const GeneratorOutput& output, const std::string& path, const AuditOptions& options) {
  const GeneratorAuditor auditor(output);
  Report report = audit_with(auditor, path, options);
  report.game = {.name = auditor.name(), .kind = "generator"};
  if (!output.range.empty()) {
    report.run.emplace_back("range", WholeRange::parse(output.range).text());
  }
  if (output.shuffles) {
    report.run.emplace_back("shuffles", static_cast<std::int64_t>(*output.shuffles));
  }
  if (!output.draw_order.empty()) {
    report.run.emplace_back("draw_order", output.draw_order);
  }
  return report;
}

}  // namespace longrun
