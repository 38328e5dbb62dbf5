// The point on a `BasicSwing`, for any lane type; see math/lane_math.inc.

template <class Lane>
inline SinCos<Lane> swing_half_angle(const BasicSwing<Lane>& swing, const Jacobi<Lane>& at) {
  return {swing.reach * at.sn, select(swing.over_the_top < 0.5, at.dn, at.cn)};
}

template <class Lane>
inline Triple<Lane> swing_position(const BasicSwing<Lane>& swing, SinCos<Lane> half) {
  return circle_position(swing.pivot, swing.down, swing.across, doubled(half));
}
