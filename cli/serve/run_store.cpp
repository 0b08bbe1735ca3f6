#include "serve/run_store.hpp"

#include <fmt/format.h>

#include <random>

#include "serve/http.hpp"

namespace longrun::cli::serve {
namespace {

constexpr std::size_t kept_reports = 16;

}  // namespace

RunStore::Entry RunStore::open() {
  std::random_device system;
  Entry entry{.id = fmt::format("{:08x}{:08x}{:08x}{:08x}", system(), system(), system(), system()),
              .stop = std::make_shared<std::stop_source>()};
  const std::lock_guard lock(mutex_);
  std::erase_if(under_way_, [](const auto& run) { return run.second.expired(); });
  under_way_.emplace(entry.id, entry.stop);
  return entry;
}

void RunStore::file(const std::string& id, Report report) {
  const std::lock_guard lock(mutex_);
  under_way_.erase(id);
  reports_.emplace_back(id, std::make_shared<const Report>(std::move(report)));
  if (reports_.size() > kept_reports) {
    reports_.pop_front();
  }
}

void RunStore::stop(const std::string& id) {
  const std::lock_guard lock(mutex_);
  if (const auto run = under_way_.find(id); run == under_way_.end()) {
    static_cast<void>(filed(id));
  } else if (const auto source = run->second.lock()) {
    source->request_stop();
  }
}

std::shared_ptr<const Report> RunStore::report(const std::string& id) const {
  const std::lock_guard lock(mutex_);
  if (const auto run = under_way_.find(id); run != under_way_.end() && !run->second.expired()) {
    throw Refusal(409, "this run has no report yet; wait for it, or stop it");
  }
  return filed(id);
}

std::shared_ptr<const Report> RunStore::filed(const std::string& id) const {
  for (const auto& [known, report] : reports_) {
    if (known == id) {
      return report;
    }
  }
  throw Refusal(404,
                fmt::format("no such report; the server keeps only the latest {} since it started, so run it again",
                            kept_reports));
}

}  // namespace longrun::cli::serve
