#include "step/pursuit.hpp"

#include <arcstep/step.hpp>

#include "step/numbers.hpp"
#include "step/series.hpp"

namespace arcstep {
namespace scalar {
#include "step/lane_pursuit.inc"
}  // namespace scalar

namespace {

/// The pure pursuit curve. Let the target have speed w and the chaser speed v, and let the gap between them
/// have length r and a part x along the target's course. On a clock s that runs as ds = dt / r,
///
///     a = (r + x) / 2   grows as exp((w - v) s),
///     b = (r - x) / 2   decays as exp(-(w + v) s),
///
/// the part of the gap across the course is in proportion to sqrt(a b), and the time is the integral of a + b.
class PursuitCurve {
 public:
  struct Point {
    double a_factor = 1, b_factor = 1;
    double time = 0;
  };

  PursuitCurve(const Vec3& gap, double range, const Vec3& drift, double speed, double rounding) {
    const double target_speed = norm(drift);
    course_ = drift * (1 / target_speed);
    a_rate_ = target_speed - speed;
    b_rate_ = -(target_speed + speed);
    const double along = dot(gap, course_);
    across_ = gap - course_ * along;
    // Rounding must not turn a head-on meeting into a near miss.
    if (dot(across_, across_) <= math::square(1e-14 * range + rounding)) across_ = {};
    const double larger = (range + math::abs(along)) / 2;
    const double smaller = dot(across_, across_) / (4 * larger);
    a_ = along > 0 ? larger : smaller;
    b_ = along > 0 ? smaller : larger;
    if (a_ == 0) a_rate_ = b_rate_;
  }

  [[nodiscard]] double range(const Point& point) const { return a_ * point.a_factor + b_ * point.b_factor; }

  [[nodiscard]] Vec3 gap(const Point& point) const {
    return course_ * (a_ * point.a_factor - b_ * point.b_factor) +
           across_ * math::sqrt(point.a_factor * point.b_factor);
  }

  /// Which way the chaser runs as the gap closes to nothing.
  [[nodiscard]] Vec3 final_direction() const { return a_ > 0 ? course_ : -course_; }

  /// The first point at which the range is `within`. The logarithm of the range is convex in s, so
  /// Newton's method from 0 never passes it.
  [[nodiscard]] std::optional<Point> reach(double within) const {
    if (within == 0) return a_rate_ < 0 ? std::optional(Point{0, 0, -a_ / a_rate_ - b_ / b_rate_}) : std::nullopt;
    if (a_rate_ >= 0 && a_ >= within) return std::nullopt;
    Point point;
    double s = 0;
    for (int step = 0; step < 100; ++step) {
      const double excess = math::log(range(point) / within);
      if (excess <= 1e-14) break;
      if (!(slope(point) < 0)) return std::nullopt;
      s -= excess * range(point) / slope(point);
      point = at(s);
    }
    return point;
  }

  /// The point at `time`, which is before any capture.
  [[nodiscard]] Point after(double time) const {
    double low = 0;
    double high = unlimited;
    double s = time / (a_ + b_);
    if (s * -b_rate_ < 0.5) {
      // The series of the time, reversed. In a frame of ordinary length, one step from here is enough.
      const double first = slope({}) / (a_ + b_);
      const double second = (a_ * a_rate_ * a_rate_ + b_ * b_rate_ * b_rate_) / (a_ + b_);
      s *= 1 + s * (s * (first * first / 2 - second * (1.0 / 6)) - first / 2);
    } else {
      high = math::min(clock_for(a_, a_rate_, time), clock_for(b_, b_rate_, time));
      s = math::min(s, high);
    }

    Point point;
    for (int step = 0; step < 200; ++step) {
      point = at(s);
      const double late = point.time - time;
      if (math::abs(late) <= 1e-15 * time) break;
      const double newton = -late / range(point);
      const double bend = newton * slope(point) / (2 * range(point));
      if (math::abs(newton * b_rate_) < 1e-5) return nudged(point, newton * (1 - bend));
      (late < 0 ? low : high) = s;
      s += math::abs(bend) < 0.75 ? newton / (1 + bend) : newton;  // Halley's step, where it is safe.
      if (!(s > low && s < high)) s = high < unlimited ? (low + high) / 2 : 2 * low;
    }
    return point;
  }

 private:
  [[nodiscard]] double slope(const Point& point) const {
    return a_ * a_rate_ * point.a_factor + b_ * b_rate_ * point.b_factor;
  }

  [[nodiscard]] Point at(double s) const {
    if (math::abs(b_rate_ * s) < short_exponent) {
      const double a_time = s * mean_growth(a_rate_ * s);
      const double b_time = s * mean_growth(b_rate_ * s);
      return {1 + a_rate_ * a_time, 1 + b_rate_ * b_time, a_ * a_time + b_ * b_time};
    }
    const double a_gain = math::expm1(a_rate_ * s);
    const double b_gain = math::expm1(b_rate_ * s);
    const auto factor = [s](double gain, double rate) { return gain > -0.5 ? 1 + gain : math::exp(rate * s); };
    return {factor(a_gain, a_rate_), factor(b_gain, b_rate_),
            a_ * (a_rate_ == 0 ? s : a_gain / a_rate_) + b_ * b_gain / b_rate_};
  }

  /// `point`, moved on by so little that three terms of each exponential are exact.
  [[nodiscard]] Point nudged(Point point, double ds) const {
    point.a_factor *= 1 + a_rate_ * ds * (1 + a_rate_ * ds / 2);
    point.b_factor *= 1 + b_rate_ * ds * (1 + b_rate_ * ds / 2);
    return point;
  }

  /// The s at which one of the two terms alone adds up to `time`.
  static double clock_for(double size, double rate, double time) {
    const double gain = time * rate / size;
    if (!(size > 0 && gain > -1)) return unlimited;
    return rate == 0 ? time / size : log_of_one_plus(gain) / rate;
  }

  Vec3 course_, across_;
  double a_, b_, a_rate_, b_rate_;
};

/// When the chaser gets there, if it runs in a straight line: with lead, or at a target that stands still.
std::optional<double> straight_run_time(const Vec3& gap, const Vec3& drift, const Pursuit& pursuit) {
  if (dot(drift, drift) < 1e-200) return pursuit.speed > 0 ? norm(gap) / pursuit.speed : unlimited;
  return pursuit.lead ? interception_time(gap, drift, pursuit.speed) : std::nullopt;
}

ARCSTEP_NOINLINE PursuitStep pursued_at_any_range(const Moving& from, const Moving& target, const Pursuit& pursuit,
                                                  double dt) {
  const Vec3 gap = target.position - from.position;
  const Vec3 drift = target.velocity;
  const double range = norm(gap);
  if (range <= pursuit.within) return {from, 0, true};

  if (const std::optional<double> meeting = straight_run_time(gap, drift, pursuit)) {
    const Vec3 velocity = drift + gap * (1 / *meeting);
    const double share_left = pursuit.within / range;
    const double arrival = *meeting * (1 - share_left);
    if (!(arrival <= dt)) return {{from.position + velocity * dt, velocity}, dt, false};
    return {{target.position + drift * arrival - gap * share_left, velocity}, arrival, true};
  }

  const PursuitCurve curve(gap, range, drift, pursuit.speed, rounding_at(from.position));
  const auto step_to = [&](const PursuitCurve::Point& point, double seconds, bool arrived) {
    const Vec3 left = curve.gap(point);
    const double size = curve.range(point);
    const Vec3 velocity = size > 1e-150 ? left * (pursuit.speed / size) : curve.final_direction() * pursuit.speed;
    const Vec3 position = pursuit.speed > 0 ? target.position + (drift * seconds - left) : from.position;
    return PursuitStep{{position, velocity}, seconds, arrived};
  };
  if (range - pursuit.within <= (pursuit.speed + norm(drift)) * dt * (1 + 1e-9)) {
    const std::optional<PursuitCurve::Point> caught = curve.reach(pursuit.within);
    if (caught && caught->time <= dt) return step_to(*caught, caught->time, true);
  }
  return step_to(curve.after(dt), dt, false);
}

ARCSTEP_NOINLINE std::optional<Interception> intercepted_at_any_speed(const Vec3& from, const Vec3& to, double speed,
                                                                      const Vec3& to_velocity) {
  if (!(speed >= 0)) return std::nullopt;
  const std::optional<double> seconds = interception_time(to - from, to_velocity, speed);
  if (!seconds) return std::nullopt;
  const Vec3 position = to + to_velocity * *seconds;
  if (!is_finite(position)) return std::nullopt;
  return Interception{position, *seconds};
}

}  // namespace

Vec3 pursuit_velocity(Vec3 from, const Moving& target, const Pursuit& pursuit) {
  const Vec3 gap = target.position - from;
  const std::optional<double> meeting =
      pursuit.lead ? interception_time(gap, target.velocity, pursuit.speed) : std::nullopt;
  return unit(gap + target.velocity * meeting.value_or(0)) * pursuit.speed;
}

PursuitStep pursued_freely(const Moving& from, const Moving& target, const Pursuit& pursuit, double dt) {
  const scalar::DistantPursuit distant(target.position - from.position, target.velocity, pursuit.speed, dt);
  if (distant.holds(pursuit.within) && !pursuit.lead) return {distant.after_frame(from.position), dt, false};
  return pursued_at_any_range(from, target, pursuit, dt);
}

ChaseStep chase(Vec3 from, Vec3 to, const ChaseOptions& options, double dt, Vec3 to_velocity) {
  const Moving target{to - to_velocity * dt, to_velocity};
  const double sizes = dot(target.position - from, target.position - from) + dot(to_velocity, to_velocity);
  if (!(dt >= 0 && options.speed >= 0 && options.within >= 0 && is_finite(sizes + options.speed))) return {from};

  const Pursuit pursuit{.speed = options.speed, .within = options.within, .lead = options.lead};
  const PursuitStep step = pursued_freely({from, {}}, target, pursuit, dt);
  if (!is_finite(step.chaser.position + step.chaser.velocity * step.seconds)) return {from};
  return {dt > 0 ? step.chaser.position : from, step.chaser.velocity, step.seconds, step.arrived};
}

// A runner that is clearly the faster always gets there, and one form of the root serves whichever way the goal moves.
std::optional<Interception> intercept(const Vec3& from, const Vec3& to, double speed, const Vec3& to_velocity) {
  Vec3 gap = to - from;
  const double drift_squared = dot(to_velocity, to_velocity);
  const double advantage = speed * speed - drift_squared;
  const double fleeing = dot(gap, to_velocity);
  const double discriminant = fleeing * fleeing + advantage * dot(gap, gap);
  if (!(is_ordinary(speed) && advantage + advantage > drift_squared && is_ordinary(discriminant))) [[unlikely]] {
    return intercepted_at_any_speed(from, to, speed, to_velocity);
  }
  const double seconds = (math::sqrt(discriminant) + fleeing) * (1 / advantage);
  return Interception{to + to_velocity * seconds, seconds};
}

}  // namespace arcstep
