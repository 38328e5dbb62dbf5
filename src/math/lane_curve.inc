// The point on a `BasicCurve`, for any lane type; see lane_math.inc. `half` holds the sine and cosine
// of half the angle turned. In those terms sin(a) / k = chord cos(a/2), and (1 - cos(a)) / k^2 = chord^2 / 2.

template <class Lane>
inline Lane chord_length(const BasicCurve<Lane>& curve, Lane d, SinCos<Lane> half) {
  const auto flat = curve.turning < 1e-100;
  return select(flat, d, half.sin * (2.0 / select(flat, Lane(1.0), curve.turning)));
}

template <class Lane>
inline Triple<Lane> curve_position(const BasicCurve<Lane>& curve, Lane d, Lane chord, SinCos<Lane> half) {
  const Lane along = chord * half.cos;
  const Lane inward = chord * chord * 0.5;
  return {curve.origin.x + (curve.tangent.x * along + curve.climb.x * d + curve.bend.x * inward),
          curve.origin.y + (curve.tangent.y * along + curve.climb.y * d + curve.bend.y * inward),
          curve.origin.z + (curve.tangent.z * along + curve.climb.z * d + curve.bend.z * inward)};
}

template <class Lane>
inline Triple<Lane> circle_position(const Triple<Lane>& center, const Triple<Lane>& arm, const Triple<Lane>& across,
                                    SinCos<Lane> angle) {
  return {center.x + (arm.x * angle.cos + across.x * angle.sin), center.y + (arm.y * angle.cos + across.y * angle.sin),
          center.z + (arm.z * angle.cos + across.z * angle.sin)};
}
