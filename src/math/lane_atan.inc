// The angle of a direction, for any lane type; see lane_math.inc.

/// atan(x) - x for sizes up to 0.276. The terms are a Chebyshev fit.
template <class Lane>
ARCSTEP_INLINE Lane atan_excess(Lane x) {
  constexpr std::array terms{-0.3333333333333333,  0.19999999999995077,  -0.1428571428398737,
                             0.11111110877396,     -0.09090893205438863, 0.0769169885605482,
                             -0.06652871328415386, 0.05697876121530069,  -0.03891446939468626};
  return x * (x * x) * polynomial(x * x, terms);
}

/// `atan2(y, x)`, for a `y` of zero or more, a length from 1e-200 to 1e200, and the spoke that is near it.
template <class Lane>
ARCSTEP_INLINE Lane angle_by_spoke(const Spoke<Lane>& spoke, Lane y, Lane x) {
  const Lane slope = (y * spoke.x - x * spoke.y) / (x * spoke.x + y * spoke.y);
  return spoke.head + (slope + (spoke.tail + atan_excess(slope)));
}
