// Stands in for kernel.cpp in WebAssembly, where Highway 1.0 has no vectors of doubles. It offers the formulas the
// same operations, and so gives the same output.

#include <wasm_simd128.h>

#include <cstring>

#include "world/rows.hpp"

namespace arcstep {
namespace wasm {

constexpr std::uint32_t width = 2;

struct Lane {
  v128_t v;

  Lane() = default;
  Lane(v128_t lanes) : v(lanes) {}
  Lane(double number) : v(wasm_f64x2_splat(number)) {}
};

inline Lane operator+(Lane a, Lane b) { return wasm_f64x2_add(a.v, b.v); }
inline Lane operator-(Lane a, Lane b) { return wasm_f64x2_sub(a.v, b.v); }
inline Lane operator*(Lane a, Lane b) { return wasm_f64x2_mul(a.v, b.v); }
inline Lane operator/(Lane a, Lane b) { return wasm_f64x2_div(a.v, b.v); }
inline v128_t operator<(Lane a, Lane b) { return wasm_f64x2_lt(a.v, b.v); }
inline Lane select(v128_t condition, Lane yes, Lane no) { return wasm_v128_bitselect(yes.v, no.v, condition); }
inline Lane abs(Lane x) { return wasm_f64x2_abs(x.v); }
inline Lane load(const double* from) { return wasm_v128_load(from); }
inline void store(Lane x, float* to) { wasm_v128_store64_lane(to, wasm_f32x4_demote_f64x2_zero(x.v), 0); }

// clang-format off
#include "math/lane_math.inc"
#include "math/lane_curve.inc"
#include "math/lane_elliptic.inc"
#include "motion/lane_leg.inc"
#include "motion/lane_swing.inc"
#include "world/sweep.inc"
// clang-format on

}  // namespace wasm

[[gnu::flatten]] void sweep_with_simd(const Sweep& sweep) { wasm::sweep_groups(sweep); }

}  // namespace arcstep
