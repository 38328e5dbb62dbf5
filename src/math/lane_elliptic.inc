// Jacobi's functions for any lane type; see lane_math.inc.

/// At `phase` periods. Gauss's transformation climbs from one modulus k of the descent to the one before:
///
///     sn' = (1 + k) sn / (1 + k sn^2)    cn' = cn dn / (1 + k sn^2)    dn' = (1 - k sn^2) / (1 + k sn^2)
///
/// Carrying the denominator along as `w` leaves a single division.
template <class Lane, class Moduli>
inline Jacobi<Lane> jacobi(Lane phase, const Moduli& descent) {
  const SinCos<Lane> circle = lane_sin_cos(part_of_turn(phase) * tau);
  Lane s = circle.sin;
  Lane c = circle.cos;
  Lane d = 1.0;
  Lane w = 1.0;
  for (std::size_t step = descent.size(); step-- > 0;) {
    const Lane k = descent[step];
    const Lane pull = k * s * s;
    s = (1.0 + k) * s * w;
    c = c * d;
    d = w * w - pull;
    w = w * w + pull;
  }
  const Lane scale = 1.0 / w;
  return {s * scale, c * scale, d * scale};
}
