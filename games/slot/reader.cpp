#include "games/slot/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "engine/support/text.hpp"
#include "games/slot/choices.hpp"
#include "games/slot/exact/features/endless_features.hpp"
#include "games/slot/file/named_tables.hpp"
#include "games/slot/machine/canonical_form.hpp"
#include "games/slot/machine/machine_reader.hpp"
#include "games/slot/machine/pay_checks.hpp"
#include "games/slot/machine/warnings.hpp"
#include "games/slot/slot_rules.hpp"

namespace longrun::slot {
namespace {

void refuse_endless_feature(const Machine& machine, const std::optional<EndlessFeature>& endless,
                            const FileValue& root) {
  if (endless && !endless->is_ended_by_cap) {
    table_of_feature(root, machine.features[endless->feature].name).fail(endless->message);
  }
}

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& as_written) {
  const FileValue root = with_named_tables(as_written);
  const GameFile file = as_written.with_root(root);
  Machine machine = read_machine(file);
  if (!file.is_of_saved_run) {
    refuse_misspelt_symbols(machine, file.root);
  }
  std::vector<std::string> close_choices = settle_choices(machine);
  const std::optional<EndlessFeature> endless = find_endless_feature(machine);
  refuse_endless_feature(machine, endless, file.root);
  std::unique_ptr<Ruleset> rules = make_ruleset(machine);
  rules->source.info.digest = digest_of(canonical_form(machine));
  rules->source.warnings = likely_typos(machine, names_in_rules(file.root));
  std::ranges::move(likely_padding(machine, file.root), std::back_inserter(rules->source.warnings));
  std::ranges::move(odd_pays(machine), std::back_inserter(rules->source.warnings));
  std::ranges::move(unused_parts(machine), std::back_inserter(rules->source.warnings));
  std::ranges::move(idle_switches(machine, file.root), std::back_inserter(rules->source.warnings));
  std::ranges::move(close_choices, std::back_inserter(rules->source.warnings));
  if (endless) {
    rules->source.warnings.push_back(fmt::format("the feature {} may go on until max_win: without that, {}",
                                                 in_quotes(machine.features[endless->feature].name), endless->message));
  }
  return rules;
}

}  // namespace longrun::slot
