// Included inside a namespace that defines `select`, `abs` and `sqrt` for its lane type: once for
// `double`, and once for each SIMD target. Hence no include guard, and no branch on a value.

/// The nearest whole number, for sizes below 2^51: the sum has no room for a fraction.
template <class Lane>
inline Lane round_whole(Lane x) {
  constexpr double shift = 0x1.8p52;
  return (x + shift) - shift;
}

/// c[0] + c[1] x + c[2] x^2 + ..., with the even and the odd terms as two chains that run side by side.
template <class Lane, std::size_t Count>
inline Lane polynomial(Lane x, const std::array<double, Count>& c) {
  static_assert(Count % 2 == 0);
  const Lane x2 = x * x;
  Lane even = c[Count - 2];
  Lane odd = c[Count - 1];
  for (std::size_t i = Count - 2; i > 0; i -= 2) {
    even = even * x2 + c[i - 2];
    odd = odd * x2 + c[i - 1];
  }
  return even + odd * x;
}

/// Sine and cosine of `head + tail`, for a `head` within pi/4 and a `tail` below its last bit.
/// Taylor series, cut where the next term is below 1e-17.
template <class Lane>
inline SinCos<Lane> sin_cos_near_zero(Lane head, Lane tail) {
  constexpr std::array<double, 8> sine{-1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
                                       -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
  constexpr std::array<double, 8> cosine{-1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
                                         -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
  const Lane x2 = head * head;
  return {head + (head * x2 * polynomial(x2, sine) + tail), 1.0 + (x2 * polynomial(x2, cosine) - head * tail)};
}

/// Sine and cosine for angles up to 1e6.
template <class Lane>
inline SinCos<Lane> lane_sin_cos(Lane angle) {
  // pi/2 in four parts. The first three have 33 bits, so their products with `quarters` are exact.
  const Lane quarters = round_whole(angle * (2 / pi));
  const Lane first = angle - quarters * 0x1.921fb544p+0;
  const Lane second_part = quarters * 0x1.0b4611a6p-34;
  const Lane third_part = quarters * 0x1.3198a2ep-69;
  const Lane second = first - second_part;
  const Lane head = second - third_part;
  const Lane tail =
      ((first - second) - second_part) + ((second - head) - third_part) - quarters * 0x1.b839a252049c1p-104;
  const SinCos<Lane> near = sin_cos_near_zero(head, tail);

  // Turn the result by the whole quarters, whose own sine and cosine are each -1, 0 or 1.
  const Lane quadrant = quarters - 4.0 * round_whole(quarters * 0.25);
  const Lane c = 1.0 - abs(quadrant);
  const Lane s = quadrant * (1.0 + c);
  return {near.sin * c + near.cos * s, near.cos * c - near.sin * s};
}

/// `turns` less its whole turns: from -1/2 to 1/2, and 0 where it is too large to have a fraction.
template <class Lane>
inline Lane part_of_turn(Lane turns) {
  return select(abs(turns) < 0x1p51, turns - round_whole(turns), Lane(0.0));
}

/// The sine and cosine of twice the angle.
template <class Lane>
inline SinCos<Lane> doubled(SinCos<Lane> half) {
  return {2.0 * half.sin * half.cos, 1.0 - 2.0 * half.sin * half.sin};
}
