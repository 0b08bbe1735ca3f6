#include "games/slot/fast/lanes/payers.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/slot/fast/lanes/payers.cpp"
#include <hwy/foreach_target.h>

#include "games/slot/fast/lanes/anywhere_payer-inl.hpp"
#include "games/slot/fast/lanes/cluster_payer-inl.hpp"

#if LONGRUN_VECTOR_TARGET
#include "games/slot/fast/lanes/run_payer-inl.hpp"
#include "games/slot/fast/lanes/ways_payer-inl.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace longrun::slot::lanes::HWY_NAMESPACE {
namespace {

std::unique_ptr<Payer> payer_of(const Layout& layout) {
#if LONGRUN_VECTOR_TARGET
  if (layout.mode.lines.in_use()) {
    return std::make_unique<RunPayer>(layout);
  }
  if (layout.mode.ways.in_use()) {
    return std::make_unique<WaysPayer>(layout);
  }
#else
  if (layout.mode.ways.in_use()) {
    return make_scalar_ways_payer(layout);
  }
#endif
  if (layout.mode.anywhere.in_use()) {
    return std::make_unique<AnywherePayer>(layout);
  }
  return std::make_unique<ClusterPayer>(layout);
}

}  // namespace
}  // namespace longrun::slot::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longrun::slot::lanes {

std::unique_ptr<Payer> make_payer(const Layout& layout, Isa isa) {
  const auto vector_payer = LONGRUN_LANES_FOR_ISA(isa, payer_of);
  if (!layout.mode.lines.in_use()) {
    return vector_payer(layout);
  }
  return make_line_payer(layout, Passes::of(isa), layout.pays_runs ? vector_payer(layout) : nullptr);
}

}  // namespace longrun::slot::lanes
#endif
