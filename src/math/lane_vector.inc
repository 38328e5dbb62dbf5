// The arithmetic of `Vec3` for a `Triple` of any lane type, operation for operation; see lane_math.inc.

template <class Lane>
ARCSTEP_INLINE Triple<Lane> operator+(const Triple<Lane>& a, const Triple<Lane>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class Lane>
ARCSTEP_INLINE Triple<Lane> operator-(const Triple<Lane>& a, const Triple<Lane>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class Lane>
ARCSTEP_INLINE Triple<Lane> operator*(const Triple<Lane>& v, Lane k) {
  return {v.x * k, v.y * k, v.z * k};
}

template <class Lane>
ARCSTEP_INLINE Lane dot(const Triple<Lane>& a, const Triple<Lane>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
