// For any lane type, and a vector of three of them; see math/lane_math.inc.

/// The pure pursuit curve in the usual frame, which changes the gap by only a few hundredths. Measure time in frames
/// and length in first ranges, and let p = gap . drift. Then r' = p - v r and p' = w^2 r - v p on a clock s that runs
/// as ds = dt / r, so
///
///     r   = exp(-v s) (cosh(w s) + p sinh(w s) / w),
///     gap = exp(-v s) (first gap + drift (sinh(w s) / w + p (cosh(w s) - 1) / w^2)).
///
/// The frame ends where the integral of r is 1, which is near s = 1. Short series then give every digit.
template <class Lane, class Vector>
class DistantPursuit {
 public:
  ARCSTEP_INLINE DistantPursuit(const Vector& gap, const Vector& drift, Lane speed, Lane dt)
      : gap_(gap), drift_(drift), dt_(dt) {
    const Lane range_squared = dot(gap, gap);
    const Lane scale = dt / range_squared;
    range_ = sqrt(range_squared);
    v_ = speed * range_ * scale;
    p_ = dot(gap, drift) * scale;
    w_squared_ = dot(drift, drift) * dt * scale;
    speed_per_range_ = speed * range_ * (1 / range_squared);
  }

  /// Whether the series serve, and it stays farther off than `within`. A head-on meeting is left to `PursuitCurve`,
  /// which keeps rounding from turning it into a near miss.
  [[nodiscard]] ARCSTEP_INLINE auto holds(Lane within) const {
    return v_ * v_ + w_squared_ < 8e-4 && within < 0.95 * range_ && -0.999999 * w_squared_ <= p_ * abs(p_) && 0.0 < v_;
  }

  [[nodiscard]] ARCSTEP_INLINE BasicMoving<Vector> after_frame(const Vector& from) const {
    const Lane s = clock_at_end();
    const Lane gone = v_ * s * mean_growth<8>(-v_ * s);
    const EvenSeries<3, Lane> series(w_squared_ * (s * s));
    const Lane led = s * dt_ * (series.sin_over_x + p_ * s * series.cos_less_one_over_q);
    const Vector aim = gap_ + drift_ * led;
    const Lane aim_length = 1 + series.cos_less_one + p_ * s * series.sin_over_x;
    return {from + (aim * gone + drift_ * (dt_ - led)), aim * (speed_per_range_ / aim_length)};
  }

 private:
  [[nodiscard]] ARCSTEP_INLINE Lane clock_at_end() const {
    // The derivatives of r at 0, from r'' = (w^2 - v^2) r - 2 v r'.
    const Lane stiffness = w_squared_ - v_ * v_;
    const Lane r1 = p_ - v_;
    const Lane r2 = stiffness - 2 * v_ * r1;
    const Lane r3 = stiffness * r1 - 2 * v_ * r2;
    const Lane r4 = stiffness * r2 - 2 * v_ * r3;
    const Lane r5 = stiffness * r3 - 2 * v_ * r4;
    const Lane r6 = stiffness * r4 - 2 * v_ * r5;

    // The series of the time, reversed, is within 1e-6. One step of Newton's method does the rest.
    const Lane t2 = r1 * (1.0 / 2);
    const Lane t3 = r2 * (1.0 / 6);
    const Lane t4 = r3 * (1.0 / 24);
    const Lane s = (1 - t2) + (2 * t2 * t2 - t3) + (5 * t2 * (t3 - t2 * t2) - t4);
    const Lane late =
        (s - 1) + s * s * polynomial(s, std::array{t2, t3, t4, r4 * (1.0 / 120), r5 * (1.0 / 720), r6 * (1.0 / 5040)});
    return s - late / polynomial(s, std::array{Lane(1.0), r1, 3 * t3, 4 * t4, r4 * (1.0 / 24)});
  }

  Vector gap_, drift_;
  Lane dt_, range_, speed_per_range_;
  Lane v_, p_, w_squared_;
};
