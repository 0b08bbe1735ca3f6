#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "analysis/audit/logs/stake_columns.hpp"

namespace longrun {

inline constexpr std::size_t max_metered_machines = 100'000;
inline constexpr std::string_view place_headings = "site|venue|casino|location|store|shop|property|operator";

struct LoggedPlay {
  double stake = 0;
  double win = 0;
  double rounds = 1;
};

/// Weighs two readings of a slot's log by their likelihood: that each row stands alone, and that the rows are meter
/// readings. Each column is tried as the machine's name, and so is none. Totals are also tried in other orders.
class MeterOdds {
 public:
  MeterOdds(const LogRows& rows, const LogTable& table, const LogRequest& request, const StakeColumns& columns);

  void add(Cells cells, const LoggedPlay& play);
  /// It says whether more rows would change nothing.
  [[nodiscard]] bool is_over() const { return is_over_ && !holds_rows_; }

  /// Throws InputError if the rows so far are far likelier as readings, or may well be readings.
  void refuse_readings(const LogRows& rows) const;
  /// The same for the rows in the order of their dates, and in that of their stakes.
  void refuse_unsorted_readings(const LogRows& rows) const;

  /// Sets `machine` and `newest_first` as they best fit the rows so far, taken as readings.
  void find_machines(StakeColumns& columns) const;

 private:
  enum class Order : std::uint8_t { as_logged, by_date, by_stake };
  using SortKey = std::vector<double>;

  struct LastRow {
    LoggedPlay play;
    /// These count the machine's rows since one fell, and since one rose.
    std::array<double, 2> run_by_order{1, 1};
  };

  struct MachineKey {
    [[nodiscard]] double log_odds() const { return std::max(log_odds_by_order[0], log_odds_by_order[1]); }
    [[nodiscard]] bool is_newest_first() const { return log_odds_by_order[1] > log_odds_by_order[0]; }

    std::optional<std::size_t> column;
    bool is_headed_as_machines = false;
    bool is_headed_as_places = false;
    /// A column that numbers the rows does not show that they are of different machines.
    bool counts_rows = false;
    bool is_given_up = false;
    std::uint64_t steps = 0;
    /// These favour readings with the oldest first, and with the newest first.
    std::array<double, 2> log_odds_by_order{};
    /// These count the times that a meter would have had to go back, in each order.
    std::array<std::uint64_t, 2> resets_by_order{};
    /// These count the falls that are too slight to look like a meter that started again from 0.
    std::array<std::uint64_t, 2> dips_by_order{};
    std::unordered_map<std::string, LastRow> last;
  };

  struct HeldRow {
    std::vector<std::string> cells;
    LoggedPlay play;
  };

  void weigh(Cells cells, const LoggedPlay& play);
  void refuse_if_sorted_by(const LogRows& rows, const std::vector<SortKey>& sort_keys, Order order) const;
  [[nodiscard]] bool machines_all_differ() const;
  [[nodiscard]] bool may_be_metered(const MachineKey& key, bool is_headed_so) const;
  [[nodiscard]] double log_likelihood(const LoggedPlay& play, double own_return) const;
  [[nodiscard]] double log_odds_of_step(const LoggedPlay& earlier, const LoggedPlay& later, bool is_first_step,
                                        double& run) const;

  const LogTable& table_;
  const LogRequest& request_;
  StakeColumns columns_;
  std::vector<MachineKey> keys_;
  /// These have weighed no row.
  std::vector<MachineKey> fresh_keys_;
  std::vector<std::size_t> date_columns_;
  std::vector<HeldRow> held_;
  std::uint64_t rows_ = 0;
  bool holds_rows_;
  bool is_over_ = false;
  Order order_ = Order::as_logged;
};

}  // namespace longrun
