// The frame's loop, compiled for each instruction set. Only operations that IEEE 754 defines to the
// last bit are offered to the formulas, so every width gives the same output.

#include <cstring>

#include "world/rows.hpp"

// Vectors whose size is unknown when compiling cannot be members of a struct.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/kernel.cpp"
#include <hwy/foreach_target.h>  // Must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace arcstep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, block_size>;
using Floats = hn::Rebind<float, Doubles>;
constexpr std::uint32_t width = hn::MaxLanes(Doubles());

/// A vector that mixes with plain numbers, as the formulas expect.
struct Lane {
  hn::Vec<Doubles> v;

  Lane() = default;
  HWY_INLINE Lane(hn::Vec<Doubles> lanes) : v(lanes) {}
  HWY_INLINE Lane(double number) : v(hn::Set(Doubles(), number)) {}
};

HWY_INLINE Lane operator+(Lane a, Lane b) { return hn::Add(a.v, b.v); }
HWY_INLINE Lane operator-(Lane a, Lane b) { return hn::Sub(a.v, b.v); }
HWY_INLINE Lane operator*(Lane a, Lane b) { return hn::Mul(a.v, b.v); }
HWY_INLINE Lane operator/(Lane a, Lane b) { return hn::Div(a.v, b.v); }
HWY_INLINE hn::Mask<Doubles> operator<(Lane a, Lane b) { return hn::Lt(a.v, b.v); }
HWY_INLINE Lane select(hn::Mask<Doubles> condition, Lane yes, Lane no) {
  return hn::IfThenElse(condition, yes.v, no.v);
}
HWY_INLINE Lane abs(Lane x) { return hn::Abs(x.v); }
HWY_INLINE Lane load(const double* from) { return hn::LoadU(Doubles(), from); }
HWY_INLINE void store(Lane x, float* to) { hn::StoreU(hn::DemoteTo(Floats(), x.v), Floats(), to); }

// clang-format off
#include "math/lane_math.inc"
#include "math/lane_curve.inc"
#include "math/lane_elliptic.inc"
#include "motion/lane_leg.inc"
#include "motion/lane_swing.inc"
#include "world/sweep.inc"
// clang-format on

HWY_FLATTEN void sweep_all(const Sweep& sweep) { sweep_pages(sweep); }

}  // namespace arcstep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arcstep {

HWY_EXPORT(sweep_all);

void sweep_with_simd(const Sweep& sweep) { HWY_DYNAMIC_DISPATCH(sweep_all)(sweep); }

}  // namespace arcstep
#endif
