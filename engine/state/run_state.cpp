#include "engine/state/run_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <map>
#include <system_error>

#include "engine/state/record.hpp"
#include "engine/support/late_parts.hpp"
#include "engine/support/lists.hpp"
#include "engine/support/sha256.hpp"
#include "engine/support/text.hpp"
#include "longrun/engine/errors.hpp"
#include "longrun/engine/tally.hpp"

namespace longrun {
namespace {

// Every game had eight sums for its win and its counters, and left the last of them unused.
void drop_unused_counters(std::vector<WideSum>& sums, std::size_t wanted) {
  constexpr std::ptrdiff_t reserved = 8;
  const std::ptrdiff_t unused = std::ssize(sums) - static_cast<std::ptrdiff_t>(wanted);
  if (std::ssize(sums) >= reserved && unused > 0 && unused < reserved) {
    sums.erase(sums.begin() + (reserved - unused), sums.begin() + reserved);
  }
}

// The parts that now follow a strategy's lengths lay in the last bins of that histogram, which no session reaches.
void move_out_of_lengths(std::vector<std::uint64_t>& counts, std::size_t lengths_end) {
  constexpr std::size_t spare_bins = 64;
  constexpr std::size_t moved = 29;
  if (lengths_end <= counts.size()) {
    const auto place = counts.insert(counts.begin() + static_cast<std::ptrdiff_t>(lengths_end), moved, 0);
    std::swap_ranges(place, place + moved, place - spare_bins);
  }
}

std::size_t size_of_late_parts(const std::vector<TallyShape::Part>& parts) {
  return summed(parts,
                [](const TallyShape::Part& part) { return part.name.starts_with(late_part_prefix) ? part.size : 0; });
}

// Format 1 of the state file names no parts. This moves what such a tally holds to its places in `shape`. The caller
// must check its size afterwards, since the file may be damaged.
void migrate_from_format_1(Tally& tally, const TallyShape& shape) {
  tally.counts.resize(tally.counts.size() + size_of_late_parts(shape.counts()));
  tally.sums.resize(tally.sums.size() + size_of_late_parts(shape.sums()));
  drop_unused_counters(tally.sums, shape.sum_size());
  for (const TallyShape::Part& part : shape.counts()) {
    if (part.name.starts_with("strategy_") && part.name.ends_with(".lengths")) {
      move_out_of_lengths(tally.counts, part.first + part.size);
    }
  }
}

constexpr std::string_view state_magic = "longrun-state ";
constexpr std::uintmax_t max_state_file_bytes = std::uintmax_t{512} << 20U;

std::string first_line(std::uint64_t format) { return fmt::format("{}{}\n", state_magic, format); }
std::string last_line(std::string_view before) { return fmt::format("sha256 {}\n", sha256(before)); }

std::string state_file_bytes(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::ifstream file = error ? std::ifstream() : std::ifstream(path, std::ios::binary);
  if (!file.is_open()) {
    throw InputError(fmt::format("cannot read {}: {}; check the path", path.string(),
                                 error ? error.message() : std::generic_category().message(errno)));
  }
  std::string bytes(std::min<std::uintmax_t>(size, state_magic.size()), '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!state_magic.starts_with(bytes) || size > max_state_file_bytes) {
    throw InputError(path.string() + " is not a Longrun state file; check the name");
  }
  const std::size_t start = bytes.size();
  bytes.resize(size);
  file.read(&bytes[start], static_cast<std::streamsize>(size - start));
  return bytes;
}

RunState state_of(const Record& record) {
  RunState state{.spec = record.text("recipe"),
                 .seed = record.number("seed"),
                 .rounds = record.number("rounds"),
                 .shard = {.index = record.number("shard") - 1, .count = record.number("shards")},
                 .blocks_done = record.number("blocks"),
                 .segments = record.segments("segment"),
                 .revision = record.has("revision") ? record.number("revision") : 0};
  for (const std::string& entry : record.all("identity")) {
    const std::size_t equals = std::min(entry.find('='), entry.size());
    state.identity.emplace_back(entry.substr(0, equals), entry.substr(std::min(equals + 1, entry.size())));
  }
  if (state.rounds > max_rounds || state.shard.count > max_shards || state.shard.index >= state.shard.count) {
    throw InputError("its rounds or its shard are out of range");
  }
  return state;
}

std::string value_in(const JobIdentity& identity, const std::string& key) {
  const auto found = std::ranges::find(identity, key, &JobIdentity::value_type::first);
  return found == identity.end() ? "none" : found->second;
}

// Parts that share a name are matched in order. It returns false unless both lists have the same names and sizes.
template <class Value>
bool move_parts(std::vector<Value>& values, const std::vector<TallyShape::Part>& from,
                const std::vector<TallyShape::Part>& to) {
  std::multimap<std::string_view, const TallyShape::Part*> unmatched;
  for (const TallyShape::Part& part : from) {
    unmatched.emplace(part.name, &part);
  }
  std::vector<Value> moved;
  std::size_t added = 0;
  for (const TallyShape::Part& part : to) {
    const auto [match, end] = unmatched.equal_range(part.name);
    if (match == end && part.name.starts_with(late_part_prefix)) {
      moved.resize(moved.size() + part.size);
      added += part.size;
      continue;
    }
    if (match == end || match->second->size != part.size || match->second->first > values.size() ||
        part.size > values.size() - match->second->first) {
      return false;
    }
    std::copy_n(values.data() + match->second->first, part.size, std::back_inserter(moved));
    unmatched.erase(match);
  }
  values.swap(moved);
  return unmatched.empty() && moved.size() + added == values.size();
}

bool move_to_shape(Tally& tally, const std::optional<TallyShape>& from, const TallyShape& to) {
  if (from) {
    return move_parts(tally.counts, from->counts(), to.counts()) && move_parts(tally.sums, from->sums(), to.sums());
  }
  migrate_from_format_1(tally, to);
  return tally.counts.size() == to.count_size() && tally.sums.size() == to.sum_size();
}

}  // namespace

std::string state_bytes(const RunState& state) {
  Record record;
  record.put("streams", std::uint64_t{stream_format}).put("seed", state.seed).put("rounds", state.rounds);
  record.put("shard", state.shard.index + 1).put("shards", state.shard.count).put("blocks", state.blocks_done);
  record.put("revision", state.revision);
  for (const auto& [key, value] : state.identity) {
    record.put("identity", fmt::format("{}={}", key, value));
  }
  record.put("recipe", state.spec).put(state.shape.value()).put("segment", state.segments);
  const std::string bytes = first_line(state_format) + record.bytes();
  return bytes + last_line(bytes);
}

RunState read_state(const std::filesystem::path& path) {
  const std::string file = state_file_bytes(path);
  const std::string_view bytes = file;
  const auto refuse = [&](std::string_view why) { throw InputError(fmt::format("{} {}", path.string(), why)); };
  const std::string_view heading = bytes.substr(0, bytes.find('\n') + 1);
  const bool is_format_1 = heading == first_line(1);
  const bool is_known = is_format_1 || heading == first_line(state_format);
  if (!is_known && heading.find_first_not_of("0123456789", state_magic.size()) + 1 == heading.size() &&
      heading.size() > state_magic.size() + 1) {
    refuse("is in a newer format than this release reads; upgrade Longrun");
  }
  const std::string_view body = bytes.substr(0, bytes.size() - std::min(bytes.size(), last_line("").size()));
  if (!is_known || !body.starts_with(heading) || bytes.substr(body.size()) != last_line(body)) {
    refuse("is cut short or damaged; restore a copy, or delete it to start again");
  }
  RunState state;
  std::uint64_t streams = 0;
  try {
    const Record record(body.substr(heading.size()));
    streams = record.number("streams");
    state = state_of(record);
    state.shape = is_format_1 ? std::nullopt : std::optional(record.shape());
  } catch (const InputError& error) {
    refuse(fmt::format("is damaged: {}; restore a copy, or delete it to start again", error.what()));
  }
  if (streams != stream_format) {
    refuse("has newer random streams than this release plays; upgrade Longrun");
  }
  return state;
}

void check_same_job(const RunState& state, const std::string& label, const JobIdentity& identity, std::uint64_t seed) {
  for (const JobIdentity* keys : {&identity, &state.identity}) {
    for (const auto& [key, value] : *keys) {
      const std::string saved = value_in(state.identity, key);
      const std::string asked = value_in(identity, key);
      if (saved != asked) {
        constexpr std::size_t digest_shown = 20;
        throw InputError(
            fmt::format("{} is from another run: its {} is {}, not {}; use that run's options, or another file", label,
                        key, printable(saved.substr(0, digest_shown)), printable(asked.substr(0, digest_shown))));
      }
    }
  }
  if (state.seed != seed) {
    throw InputError(
        fmt::format("{} is from another run: its seed is {}, not {}; use that run's options, or another file", label,
                    state.seed, seed));
  }
}

Segments segments_for(const RunState& state, const std::string& label, const Job& job) {
  if (state.revision > job.revision()) {
    throw InputError(label + " was played by a newer release, which has fixed a fault in this game; upgrade Longrun");
  }
  const TallyShape shape = job.tally_shape();
  Segments segments = state.segments;
  if (!std::ranges::all_of(segments, [&](Tally& tally) { return move_to_shape(tally, state.shape, shape); }) ||
      state.blocks_done > state.shard.places_below(state.rounds / job.block_rounds()) ||
      rounds_in(state.segments) != state.blocks_done * job.block_rounds()) {
    throw InputError(label +
                     " is damaged: its tallies do not fit its game; restore a copy, or delete it to start again");
  }
  return segments;
}

}  // namespace longrun
