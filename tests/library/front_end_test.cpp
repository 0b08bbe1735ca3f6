#include <fstream>
#include <iterator>
#include <memory>
#include <string>

#include "../support/catch.hpp"
#include "longrun/analysis/writers.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/wording.hpp"
#include "longrun/games/audit.hpp"
#include "scratch_folder.hpp"

namespace longrun {
namespace {

class KeywordWording final : public Wording {
 public:
  [[nodiscard]] std::string option(std::string_view name) const override { return std::string(name) + "="; }
};

struct WordingInScope {
  WordingInScope() { set_wording(std::make_shared<KeywordWording>()); }
  WordingInScope(const WordingInScope&) = delete;
  WordingInScope& operator=(const WordingInScope&) = delete;
  ~WordingInScope() { set_wording(nullptr); }
};

TEST_CASE("a front end words the options, and a user's text stays as it is", "[library]") {
  const ScratchFolder folder;
  const std::string log = folder.write("`by`.csv", "spin,table\n1,a\n2,a\n").string();
  const auto audit = [&] { return audit_log(*load_game("roulette"), log, {.by = "--by `by`"}); };
  {
    const WordingInScope keywords;
    CHECK_THROWS_WITH(audit(), ContainsSubstring("`by`.csv") && ContainsSubstring("no column '--by `by`' for by=;"));
  }
  CHECK_THROWS_WITH(audit(), ContainsSubstring("no column '--by `by`' for `by`;"));
}

TEST_CASE("an audit finds a biased wheel, and its report is saved", "[library]") {
  const ScratchFolder folder;
  std::string counts = "number,count\n";
  for (int number = 0; number <= 36; ++number) {
    counts += std::to_string(number) + (number == 17 ? ",300\n" : ",100\n");
  }
  const std::filesystem::path log = folder.write("log.csv", counts);
  const Report report = audit_log(*load_game("roulette-european"), log.string());
  CHECK(report.verdict == Verdict::fail);
  CHECK(find_field(report.run, "rounds") == Cell(std::int64_t{3900}));

  CHECK_THROWS_WITH(check_report_path(log, {log}), ContainsSubstring("would overwrite"));
  CHECK_THROWS_AS(save_report(report, folder.path("report.pdf")), InputError);
  save_report(report, folder.path("report.JSON"));
  std::ifstream saved(folder.path("report.JSON"));
  CHECK(std::string(std::istreambuf_iterator<char>(saved), {}) == report_writer("json")(report));
}

TEST_CASE("the return is split by a model's sources, whatever its figures are called", "[library]") {
  Experiment experiment{.model = make_model({{.name = "win", .pay = 1, .probability = ratio(1, 2), .hit = true},
                                             {.name = "lose", .pay = 0, .probability = ratio(1, 2)}})};
  experiment.model.figures = {{.name = "target_rtp", .label = "Target", .exact = ratio(9, 10)}};
  CHECK(exact_report(experiment).tables.empty());

  experiment.model.return_sources = {{.label = "Wins", .share = ratio(3, 4)}, {.label = "Cap", .share = ratio(-1, 4)}};
  const Report report = exact_report(experiment);
  REQUIRE(report.tables.size() == 1);
  CHECK(report.tables[0].rows ==
        std::vector<std::vector<Cell>>{{std::string("Wins"), 0.75}, {std::string("Cap"), -0.25}});
}

}  // namespace
}  // namespace longrun
