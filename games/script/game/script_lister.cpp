#include <cmath>

#include "analysis/audit/logs/log_reading.hpp"
#include "games/rows/model_lister.hpp"
#include "games/script/game/script_rules.hpp"

namespace longrun::script {
namespace {

class ScriptLister final : public ModelLister {
 public:
  using ModelLister::ModelLister;

  [[nodiscard]] std::vector<RowColumn> own_columns() const override {
    return {{.name = "stake", .kind = RowColumn::Kind::real, .constant = 1},
            {.name = "win", .kind = RowColumn::Kind::real}};
  }

  // The win is money, which has no more decimals than an audit reads.
  Listed play(Draws& draws, RowCells own) const override {
    constexpr auto parts = static_cast<double>(logged_unit);
    const Listed round = listed(game().play(draws));
    own.real(1).real(std::round(round.pay * parts) / parts);
    return round;
  }
};

}  // namespace

std::shared_ptr<const RoundLister> make_lister(Experiment experiment) {
  return std::make_shared<ScriptLister>(std::move(experiment));
}

}  // namespace longrun::script
