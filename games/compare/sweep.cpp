#include "longrun/games/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/games/settings.hpp"

namespace longrun {
namespace {

// A comma may be part of a text or a number, so a setting is split only if the game does not take it whole.
std::vector<std::string> settings_listed_in(const GameDefinition& game, const std::string& setting) {
  const std::size_t start = setting.find('=') + 1;
  if (start == 0 || setting.find(',', start) == std::string::npos ||
      setting.find_first_of("[{\"'", start) != std::string::npos) {
    return {setting};
  }
  try {
    static_cast<void>(with_settings(game, {setting}).rules());
    return {setting};
  } catch (const InputError&) {
    std::vector<std::string> listed;
    std::istringstream values(setting.substr(start));
    for (std::string value; std::getline(values, value, ',');) {
      listed.push_back(setting.substr(0, start) + std::string(trimmed(value)));
      if (std::ranges::count(listed, listed.back()) > 1) {
        throw InputError(in_quotes(setting) + " has a value twice; give each once");
      }
    }
    return listed;
  }
}

}  // namespace

Sweep::Sweep(const GameDefinition& game, const std::vector<std::string>& settings) {
  std::vector<std::pair<std::string, std::vector<std::string>>> combinations(1);
  for (const std::string& setting : settings) {
    const std::vector<std::string> listed = settings_listed_in(game, setting);
    if (combinations.size() * listed.size() > variants_limit) {
      throw InputError(fmt::format("these lists of values give more than {} games; list fewer", variants_limit));
    }
    for (const auto& [name, earlier] : std::exchange(combinations, {})) {
      const char* separator = name.empty() ? "" : ", ";
      for (const std::string& one : listed) {
        combinations.emplace_back(listed.size() == 1 ? name : fmt::format("{}{}{}", name, separator, one), earlier)
            .second.push_back(one);
      }
    }
  }
  for (const auto& [name, chosen] : combinations) {
    variants_.emplace_back(name, with_settings(game, chosen));
  }
  game_ = variants_.size() > 1 ? game.rules()->source.info : GameInfo();
}

Report Sweep::report(const std::function<Report(const GameDefinition&)>& report_on) const {
  if (variants_.size() == 1) {
    return report_on(variants_.front().second);
  }
  Report all;
  all.game = game_;
  all.parts_heading = "Setting";
  all.execution = {{"version", version()}};
  Table games{.key = "games", .columns = {{"name"}, {"title"}, {"kind"}, {"digest"}}};
  for (const auto& [name, game] : variants_) {
    const Report one = report_on(game);
    // The run keeps the fields that all the variants share.
    all.run = all.parts.empty() ? one.run : all.run;
    std::erase_if(all.run, [&](const auto& field) { return find_field(one.run, field.first) != field.second; });
    all.title = one.title;
    all.parts_are_columns =
        std::ranges::none_of(one.metrics, [](const Metric& metric) { return metric.observed.has_value(); });
    all.parts.push_back({one, name});
    games.rows.push_back({name, one.game.name, one.game.kind, one.game.digest});
    if (one.verdict && all.verdict != Verdict::fail && (!all.verdict || one.verdict != Verdict::pass)) {
      all.verdict = one.verdict;
    }
    for (const std::string& warning : one.warnings) {
      all.warnings.push_back(fmt::format("{}: {}", name, warning));
    }
    if (one.metrics.empty()) {
      all.notes.insert(all.notes.end(), one.notes.begin(), one.notes.end());
    }
  }
  // Any of the variants may raise a false alarm.
  for (auto& [key, cell] : all.run) {
    if (double* alpha = std::get_if<double>(&cell); alpha != nullptr && key == "alpha") {
      *alpha *= static_cast<double>(variants_.size());
    }
  }
  all.tables.push_back(std::move(games));
  return all;
}

}  // namespace longrun
