// One frame of a damp or a spring, for any lane type; see math/lane_math.inc. A `Value` is one lane or three.

template <class Lane, class Value>
ARCSTEP_INLINE Value offset_after(const DampTerms<Lane>& terms, const Value& offset, const Value& drift) {
  return offset * terms.left - drift * terms.lag;
}

template <class Lane, class Value>
ARCSTEP_INLINE Value offset_after(const SpringTerms<Lane>& terms, const Value& offset, const Value& velocity,
                                  const Value& drift) {
  return (velocity - drift) * terms.coasted + offset * (1.0 - terms.closed) - drift * terms.lag;
}

template <class Lane, class Value>
ARCSTEP_INLINE Value velocity_after(const SpringTerms<Lane>& terms, const Value& offset, const Value& velocity,
                                    const Value& drift) {
  return drift * terms.closed - offset * terms.pull + velocity * terms.kept;
}

template <class Lane, class Vector>
ARCSTEP_INLINE BasicMoving<Vector> followed(const DampTerms<Lane>& terms, const BasicMoving<Vector>& from,
                                            const BasicMoving<Vector>& goal, Lane dt) {
  Vector offset = offset_after(terms, from.position - goal.position, goal.velocity);
  return {goal.position + (goal.velocity * dt + offset), offset * -terms.rate};
}

template <class Lane, class Vector>
ARCSTEP_INLINE BasicMoving<Vector> followed(const SpringTerms<Lane>& terms, const BasicMoving<Vector>& from,
                                            const BasicMoving<Vector>& goal, Lane dt) {
  Vector offset = from.position - goal.position;
  return {goal.position + (goal.velocity * dt + offset_after(terms, offset, from.velocity, goal.velocity)),
          velocity_after(terms, offset, from.velocity, goal.velocity)};
}
