#pragma once

#include <stop_token>
#include <string>

#include "serve/followed_file.hpp"
#include "serve/http.hpp"
#include "serve/messages.hpp"
#include "serve/run_store.hpp"
#include "serve/work_limit.hpp"

namespace longrun::cli::serve {

/// The routes that docs/routes.md lists, and the page's files. It may be called from many threads at once.
class Api {
 public:
  /// Once `closing` is requested, all work in hand stops early. `file` is null if the server follows none.
  Api(std::stop_token closing, FollowedFile* file) : closing_(std::move(closing)), file_(file) {}

  /// Throws InputError or Refusal.
  Reply answer(const Request& request);

 private:
  /// These give what answers that method at the request's address, or nothing if the address does not take it.
  Handler get(const Request& request);
  Handler post(const Request& request);

  Reply exact(const Request& request);
  Reply sheet(const Request& request);
  Reply play(const Request& request);
  Reply start_run(const Request& request);

  /// Calls `work` with a token that is stopped if the client hangs up or the server closes, and then throws Refusal.
  template <class Work>
  auto while_wanted(const Request& request, Work work) const;

  std::stop_token closing_;
  FollowedFile* file_;
  WorkLimit run_limit_{2, "two runs are under way already; stop one, or wait for it"};
  WorkLimit table_limit_{4, "too many games are being worked out at once; try again in a moment"};
  WorkLimit sheet_limit_{4, "too many games are being solved at once; try again in a moment"};
  RunStore runs_;
  RunStore sheets_;
};

}  // namespace longrun::cli::serve
