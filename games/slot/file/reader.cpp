#include "games/slot/reader.hpp"

#include "games/slot/file/canonical_form.hpp"
#include "games/slot/file/machine_reader.hpp"
#include "games/slot/file/symbol_names.hpp"
#include "games/slot/file/warnings.hpp"
#include "games/slot/slot_rules.hpp"

namespace longrun::slot {

std::unique_ptr<Ruleset> read(const GameFile& file) {
  const Machine machine = read_machine(file);
  std::unique_ptr<Ruleset> rules = make_ruleset(machine);
  rules->source.info.digest = digest_of(canonical_form(machine));
  const std::vector<std::string> typos = likely_typos(machine, names_in_rules(file.root));
  rules->source.warnings.insert(rules->source.warnings.begin(), typos.begin(), typos.end());
  return rules;
}

}  // namespace longrun::slot
