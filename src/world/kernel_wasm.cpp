// Stands in for the other kernels in WebAssembly, where Highway 1.0 has no vectors of doubles and a scalar `select`
// is a branch. It offers the formulas the same operations, and so gives the same output.

#include <wasm_simd128.h>

#include <cstring>

#include "world/bulk.hpp"
#include "world/cast.hpp"

namespace arcstep {
namespace wasm {

using Doubles [[gnu::vector_size(16)]] = double;
using Floats [[gnu::vector_size(16)]] = float;

// Two registers to a lane hide the latency of the polynomials, and share the cost of making each constant.
constexpr std::uint32_t width = 4;

struct Lane {
  Doubles low, high;

  Lane() = default;
  Lane(Doubles first, Doubles second) : low(first), high(second) {}
  Lane(double number) : low{number, number}, high(low) {}
};

struct Mask {
  decltype(Doubles() < Doubles()) low, high;
};

inline Lane operator+(Lane a, Lane b) { return {a.low + b.low, a.high + b.high}; }
inline Lane operator-(Lane a, Lane b) { return {a.low - b.low, a.high - b.high}; }
inline Lane operator*(Lane a, Lane b) { return {a.low * b.low, a.high * b.high}; }
inline Lane operator/(Lane a, Lane b) { return {a.low / b.low, a.high / b.high}; }
inline Mask operator<(Lane a, Lane b) { return {a.low < b.low, a.high < b.high}; }
inline Lane select(Mask is, Lane yes, Lane no) { return {is.low ? yes.low : no.low, is.high ? yes.high : no.high}; }
inline bool all(Mask is) { return wasm_i64x2_all_true(v128_t(is.low & is.high)); }
inline Lane abs(Lane x) { return {__builtin_elementwise_abs(x.low), __builtin_elementwise_abs(x.high)}; }
inline Lane load(const double* from) { return {Doubles(wasm_v128_load(from)), Doubles(wasm_v128_load(from + 2))}; }

inline v128_t demoted(Doubles pair) { return wasm_f32x4_demote_f64x2_zero(v128_t(pair)); }
inline void store(Lane x, float* to) { wasm_v128_store(to, wasm_i64x2_shuffle(demoted(x.low), demoted(x.high), 0, 2)); }

// clang-format off
#include "math/lane_math.inc"
#include "math/lane_curve.inc"
#include "math/lane_elliptic.inc"
#include "motion/lane_leg.inc"
#include "motion/lane_swing.inc"
#include "world/sweep.inc"
// clang-format on

inline std::array<Floats, 4> transposed(Floats a, Floats b, Floats c, Floats d) {
  const Floats ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Floats cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5), __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
          __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5), __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
}

[[gnu::flatten, gnu::noinline]] void write_fours(const Float4* rotations, const Float3* positions, std::size_t fours,
                                                 float* matrices) {
  for (; fours > 0; --fours, rotations += 4, positions += 4, matrices += 64) {
    const auto in = [&](std::size_t i) { return Floats(wasm_v128_load(rotations + i)); };
    const auto out = [&](std::size_t i, Floats column) { wasm_v128_store(matrices + 4 * i, v128_t(column)); };
    const auto [x, y, z, w] = transposed(in(0), in(1), in(2), in(3));
    const std::array<Floats, 9> basis = rotation_basis(x, y, z, w);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::array<Floats, 4> columns =
          transposed(basis[3 * axis], basis[3 * axis + 1], basis[3 * axis + 2], Floats{});
      for (std::size_t i = 0; i < 4; ++i) out(4 * i + axis, columns[i]);
    }
    // Each load takes a fourth number from a neighbour, which the 1 replaces.
    const auto from = [&](std::size_t i) { return Floats(wasm_v128_load(&positions->x + i)); };
    for (std::size_t i = 0; i < 3; ++i) out(4 * i + 3, __builtin_shufflevector(from(3 * i), Floats{} + 1, 0, 1, 2, 7));
    out(15, __builtin_shufflevector(from(8), Floats{} + 1, 1, 2, 3, 4));
  }
}

}  // namespace wasm

[[gnu::flatten]] void sweep_with_simd(const Sweep& sweep) { wasm::sweep_pages(sweep); }

void Bulk::write_matrices(std::size_t first, std::size_t count, float* matrices) const {
  const std::size_t done = count / 4 * 4;
  wasm::write_fours(rotations_.data() + first, positions_.data() + first, count / 4, matrices);
  if (done == count) return;
  std::array<Float4, 4> rotations{};
  std::array<Float3, 4> positions{};
  std::array<float, 64> last;
  std::memcpy(rotations.data(), &rotations_[first + done], (count - done) * sizeof(Float4));
  std::memcpy(positions.data(), &positions_[first + done], (count - done) * sizeof(Float3));
  wasm::write_fours(rotations.data(), positions.data(), 1, last.data());
  std::memcpy(matrices + 16 * done, last.data(), (count - done) * 16 * sizeof(float));
}

std::uint64_t Cast::scan(std::size_t group, double time) {
  const double* due = due_[group].times.data();
  const v128_t never = wasm_f64x2_splat(unlimited);
  std::uint64_t mask = 0;
  v128_t earliest = never;
#pragma clang loop unroll_count(4)
  for (std::uint32_t i = 0; i < group_size; i += 2) {
    const v128_t times = wasm_v128_load(due + i);
    const v128_t is_due = wasm_f64x2_le(times, wasm_f64x2_splat(time));
    mask |= std::uint64_t{wasm_i64x2_bitmask(is_due)} << i;
    earliest = wasm_f64x2_pmin(earliest, wasm_v128_bitselect(never, times, is_due));
  }
  earliest_[group] = math::min(wasm_f64x2_extract_lane(earliest, 0), wasm_f64x2_extract_lane(earliest, 1));
  return mask;
}

}  // namespace arcstep
