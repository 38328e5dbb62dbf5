// The point on a `BasicCurve`, for any lane type; see lane_math.inc. `half` holds the sine and cosine
// of half the angle turned. In those terms sin(a) / k = chord cos(a/2), and (1 - cos(a)) / k^2 = chord^2 / 2.

template <class Lane>
inline Lane chord_length(const BasicCurve<Lane>& curve, Lane d, SinCos<Lane> half) {
  const auto flat = curve.turning < 1e-100;
  return select(flat, d, 2.0 * half.sin / select(flat, Lane(1.0), curve.turning));
}

template <class Lane>
inline Triple<Lane> curve_position(const BasicCurve<Lane>& curve, Lane d, Lane chord, SinCos<Lane> half) {
  const Lane along = chord * half.cos;
  const Lane inward = chord * chord * 0.5;
  return {curve.origin.x + (curve.tangent.x * along + curve.bend.x * inward + curve.climb.x * d),
          curve.origin.y + (curve.tangent.y * along + curve.bend.y * inward + curve.climb.y * d),
          curve.origin.z + (curve.tangent.z * along + curve.bend.z * inward + curve.climb.z * d)};
}
