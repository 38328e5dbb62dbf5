#pragma once

// Predicts one symbol out of 16 from several contexts, and learns as it goes: a multinomial logistic regression.
//
// Each context picks a row of votes, one for each symbol. A symbol's chance is in proportion to 2 to the power of its
// votes, weighted and summed over the rows. A row is one SIMD register, so four bits cost about what one does in a
// bitwise mixer. Votes are single bytes, because the time goes on cache misses once the table is larger.

#include <wasm_simd128.h>

#include <array>
#include <bit>
#include <cstdint>

namespace arcstep::packer {

using Byte = std::uint8_t;
using Word = std::uint32_t;

constexpr Word hash(Word a, Word b) {
  const Word product = (a + b + 1) * 0x9e3779b1;
  return product ^ product >> 15;
}

/// One for each symbol. They are at least 1 each, and add up to no more than `certain`.
using Chances = std::array<std::int16_t, 16>;
inline constexpr Word certain = 1 << 15;

/// A coder keeps its range at least this wide.
inline constexpr Word least_range = 1 << 24;

inline constexpr int context_count = 10;

/// A context's value. Its row is shifted by the anchor's symbol, so that it votes on the distance from there.
struct Key {
  Word hash, anchor;
};
using Keys = std::array<Key, context_count>;

/// What has been learned of each context's weight.
using Trust = std::array<std::int32_t, context_count>;

/// It starts as zeros, and is too large for the stack.
class Predictor {
 public:
  /// `step` tells apart the symbols that have the same keys, and an anchor's symbol begins at the bit `place`.
  const Chances& predict(const Keys& keys, Word step, Word place, const Trust& trust) {
    Halves sum{};
    for (int i = 0; i < context_count; ++i) {
      // Rows overlap, and contexts share them. The noise of that costs less than telling them apart would.
      const Word start = (keys[i].hash + step) * 0x2c9277b5 >> (32 - table_bits);
      const Byte* row = rows_[i] = &votes_[start + (~keys[i].anchor >> place) % 16];
      const v128_t weight = wasm_i16x8_splat(static_cast<std::int16_t>(first_weight + (trust[i] >> 16)));
#pragma unroll
      for (int h = 0; h < 2; ++h) sum[h] = wasm_i16x8_add_sat(sum[h], wasm_i16x8_mul(half_of(row, h), weight));
    }
    return chances_ = std::bit_cast<Chances>(soft_max(sum));
  }

  /// One step of gradient descent on the cost of `symbol`, which is what followed the last prediction.
  void learn(Word symbol, Trust& trust) {
    if (chances_[symbol] > good_enough) return;
    const v128_t symbols = wasm_i16x8_const(0, 1, 2, 3, 4, 5, 6, 7);
    auto error = std::bit_cast<Halves>(chances_);
#pragma unroll
    for (int h = 0; h < 2; ++h) {
      const v128_t hit = wasm_i16x8_eq(symbols, wasm_i16x8_splat(static_cast<std::int16_t>(symbol - 8 * h)));
      error[h] = wasm_i16x8_sub(wasm_u16x8_shr(hit, 1), error[h]);
    }
    dither_ += 157;
    const v128_t bold = change(error, bold_step);
    const v128_t wary = change(error, wary_step);
    for (int i = 0; i < context_count; ++i) {
      Byte* row = rows_[i];
      const v128_t agreement =
          wasm_i32x4_dot_i16x8(half_of(row, 0), error[0]) + wasm_i32x4_dot_i16x8(half_of(row, 1), error[1]);
      trust[i] += __builtin_reduce_add(agreement) >> 6;
      // A vote that is still near zero has seen little, and moves faster.
      const v128_t votes = wasm_v128_load(row);
      const v128_t settled = wasm_i8x16_gt(wasm_i8x16_abs(votes), wasm_i8x16_splat(settled_vote));
      wasm_v128_store(row, wasm_i8x16_add_sat(votes, wasm_v128_bitselect(wary, bold, settled)));
    }
  }

 private:
  /// 16 bits for each symbol.
  using Halves = std::array<v128_t, 2>;

  static constexpr int table_bits = 22;
  /// A vote times its weight is in 1024ths of a bit.
  static constexpr int first_weight = 24;
  static constexpr int bold_step = 24;
  static constexpr int wary_step = 5;
  static constexpr int settled_vote = 42;
  static constexpr int good_enough = 30800;

  static v128_t half_of(const Byte* row, int h) { return wasm_i16x8_load8x8(row + 8 * h); }

  static Halves soft_max(Halves sum) {
    // A number that is shifted into a float's exponent makes its power of 2, near enough.
    const auto power = [](v128_t bits) { return __f32x4((bits + (127 << 10)) << (23 - 10)); };
    std::array<__f32x4, 4> odds;
    __f32x4 total{};
#pragma unroll
    for (int h = 0; h < 2; ++h) {
      total += odds[2 * h] = power(wasm_i32x4_extend_low_i16x8(sum[h]));
      total += odds[2 * h + 1] = power(wasm_i32x4_extend_high_i16x8(sum[h]));
    }
    const float scale = (certain - 32) / (total[0] + total[1] + total[2] + total[3]);
    // Adding 2^23 leaves the nearest whole number in a float's last bits.
    const auto chance = [scale](__f32x4 part) { return v128_t(part * scale + (0x1p23F + 1)) & 0xffff; };
#pragma unroll
    for (int h = 0; h < 2; ++h) sum[h] = wasm_i16x8_narrow_i32x4(chance(odds[2 * h]), chance(odds[2 * h + 1]));
    return sum;
  }

  /// `step` votes for an error of `certain`. Fractions are rounded up or down by turns, so that they add up.
  [[nodiscard]] v128_t change(Halves error, int step) const {
#pragma unroll
    for (v128_t& half : error) {
      const v128_t fine = wasm_i16x8_q15mulr_sat(half, wasm_i16x8_splat(static_cast<std::int16_t>(step << 8)));
      half = wasm_i16x8_shr(wasm_i16x8_add(fine, wasm_i16x8_splat(dither_)), 8);
    }
    return wasm_i8x16_narrow_i16x8(error[0], error[1]);
  }

  std::array<Byte*, context_count> rows_;
  Chances chances_;
  Byte dither_;
  std::array<Byte, (1 << table_bits) + 32> votes_;
};

}  // namespace arcstep::packer
