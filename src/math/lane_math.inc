// Included inside a namespace that defines `select`, `abs` and `sqrt` for its lane type: once for
// `double`, and once for each SIMD target. Hence no include guard, and no branch on a value.

/// The nearest whole number, for sizes below 2^51: the sum has no room for a fraction.
template <class Lane>
inline Lane round_whole(Lane x) {
  constexpr double shift = 0x1.8p52;
  return (x + shift) - shift;
}

/// c[0] + c[1] x + c[2] x^2 + ..., summed in pairs (Estrin's scheme), so that the longest chain of operations
/// is the logarithm of the count.
template <class Lane, class Term, std::size_t Count>
ARCSTEP_INLINE Lane polynomial(Lane x, const std::array<Term, Count>& c) {
  if constexpr (Count == 1) {
    return c[0];
  } else {
    std::array<Lane, (Count + 1) / 2> pairs{};
    ARCSTEP_UNROLL
    for (std::size_t i = 0; i < Count / 2; ++i) pairs[i] = c[2 * i] + c[2 * i + 1] * x;
    if constexpr (Count % 2 == 1) pairs[Count / 2] = c[Count - 1];
    return polynomial(x * x, pairs);
  }
}

/// Sine and cosine of `head + tail`, for a `head` within pi/4 and a `tail` below 1e-20.
/// The terms are Chebyshev fits in x^2 to (sin(x) / x - 1) / x^2 and (cos(x) - 1) / x^2, good to 3e-17.
template <class Lane>
ARCSTEP_INLINE SinCos<Lane> sin_cos_near_zero(Lane head, Lane tail) {
  constexpr std::array sine{-0.16666666666666666,  0.008333333333330946,    -0.0001984126983675497,
                            2.755731610068303e-06, -2.5051131455427946e-08, 1.591810123027412e-10};
  constexpr std::array cosine{-0.5,
                              0.04166666666666664,
                              -0.0013888888888880767,
                              2.480158729368715e-05,
                              -2.755731556415141e-07,
                              2.0875886390883725e-09,
                              -1.1367978191553177e-11};
  const Lane x2 = head * head;
  return {(head + tail) + head * x2 * polynomial(x2, sine), 1.0 + x2 * polynomial(x2, cosine)};
}

/// Sine and cosine for angles up to 1e6.
template <class Lane>
ARCSTEP_INLINE SinCos<Lane> lane_sin_cos(Lane angle) {
  // pi/2 in four parts. The first three have at most 33 bits, so their products with `quarters` are exact.
  // The first two add up to a double, so taking them away is exact too.
  const Lane quarters = round_whole(angle * (2 / pi));
  const Lane rest = (angle - quarters * 0x1.921fb544p+0) - quarters * 0x1.0b46p-34;
  const SinCos<Lane> near = sin_cos_near_zero(rest - quarters * 0x1.1a626331p-54, quarters * -0x1.1701b839a252p-88);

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
