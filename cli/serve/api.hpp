#pragma once

#include <atomic>
#include <string>

#include "serve/http.hpp"
#include "serve/messages.hpp"
#include "serve/run_store.hpp"
#include "serve/work_limit.hpp"

namespace longrun::cli::serve {

/// The routes that docs/browser.md lists, and the page's files. It may be called from many threads at once.
class Api {
 public:
  /// Once `closing` is set, all work in hand stops early.
  explicit Api(const std::atomic<bool>& closing) : closing_(closing) {}

  /// Throws InputError or Refusal.
  Reply answer(const Request& request);

 private:
  Reply get(std::string_view route);
  Reply post(std::string_view route, const Request& request);
  Reply exact(const RequestFields& fields);
  Reply play(const RequestFields& fields);
  Reply start_run(const RequestFields& fields, const Request& request);
  /// Throws Refusal if the client hangs up or the server closes first.
  [[nodiscard]] Experiment solve_for(const Request& request, const Ruleset& rules, const std::string& bet,
                                     std::uint64_t rounds) const;

  const std::atomic<bool>& closing_;
  WorkLimit run_limit_{2, "two runs are under way already; stop one, or wait for it"};
  WorkLimit table_limit_{4, "too many games are being worked out at once; try again in a moment"};
  RunStore runs_;
};

}  // namespace longrun::cli::serve
