#include "games/slot/reader.hpp"

#include <algorithm>
#include <iterator>

#include "games/slot/exact/endless_features.hpp"
#include "games/slot/machine/canonical_form.hpp"
#include "games/slot/machine/machine_reader.hpp"
#include "games/slot/machine/warnings.hpp"
#include "games/slot/slot_rules.hpp"

namespace longrun::slot {
namespace {

void refuse_endless_features(const Machine& machine, const FileValue& root) {
  if (const std::optional<EndlessFeature> endless = find_endless_feature(machine)) {
    const std::string& name = machine.features[endless->feature].name;
    const FileValue* table = root.find("features") != nullptr ? root.find("features")->find(name) : nullptr;
    (table != nullptr ? table : root.find(name))->fail(endless->message);
  }
}

}  // namespace

std::unique_ptr<Ruleset> read(const GameFile& file) {
  const Machine machine = read_machine(file);
  refuse_endless_features(machine, file.root);
  std::unique_ptr<Ruleset> rules = make_ruleset(machine);
  rules->source.info.digest = digest_of(canonical_form(machine));
  rules->source.warnings = likely_typos(machine, names_in_rules(file.root));
  std::ranges::move(unused_parts(machine), std::back_inserter(rules->source.warnings));
  return rules;
}

}  // namespace longrun::slot
