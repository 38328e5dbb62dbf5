// How far a leg has come, for any lane type; see math/lane_math.inc.

template <class Lane>
inline Lane leg_parameter(Lane from, Lane speed, Lane acceleration, Lane seconds) {
  return from + seconds * (speed + acceleration * seconds * 0.5);
}
