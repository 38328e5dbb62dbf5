// A chase under limits on acceleration, in substeps. Wherever the chaser already has the velocity that it
// wants and can keep it so, a substep is the exact solution. Otherwise its velocity ramps toward that one.
//
// A chaser that only ever steers straight at its target circles it, because the turn that it needs grows
// without bound as it closes. So once the limit binds near the target it takes a collision course instead,
// and it gets rid of its sideways speed before it adds to its closing speed.

#include "math/roots.hpp"
#include "step/numbers.hpp"
#include "step/pursuit.hpp"
#include "step/ramp.hpp"

namespace arcstep {
namespace {

class LimitedChase {
 public:
  LimitedChase(const Pursuit& pursuit, Vec3 drift, double rounding)
      : pursuit_(pursuit),
        drift_(drift),
        limit_(math::min(pursuit.acceleration, pursuit.braking)),
        reach_(math::max(pursuit.within, 1e-8 + 4 * rounding)) {}

  /// Covers from `shortest` to `left` seconds, of which at most `longest_ramp` are not exact.
  [[nodiscard]] PursuitStep substep(const Moving& from, Vec3 target, double shortest, double longest_ramp,
                                    double left) const {
    const Vec3 gap = target - from.position;
    const double range = norm(gap);
    if (range <= pursuit_.within) return {from, 0, true};
    if (range <= reach_) return {{target, from.velocity}, 0, true};

    // Short enough that the direction to the target changes little.
    const auto bounded = [&](double seconds) { return math::min(math::max(seconds, shortest), left); };
    const double steady = range / (4 * norm(from.velocity - drift_) + 1e-300);
    const double ramp_seconds = bounded(math::min(math::min(steady, longest_ramp), math::sqrt(range / limit_) / 2));

    Pursuit aim = pursuit_;
    if (const auto exact = exact_step(from, target, aim, ramp_seconds, bounded(steady), left)) return *exact;
    if (!aim.lead && 4 * aim.speed * norm(cross(drift_, gap)) > limit_ * range * range) {
      aim.lead = true;
      if (const auto exact = exact_step(from, target, aim, ramp_seconds, bounded(steady), left)) return *exact;
    }

    // Stopping where the ramp ends lets the next substep be exact.
    const VelocityRamp ramp(from.velocity, wanted_velocity(from, target, aim), aim.acceleration, aim.braking);
    const bool ends_early = ramp.duration() < ramp_seconds && ramp.duration() > 1e-4 * ramp_seconds;
    return ramp_step(from, target, ramp, ends_early ? bounded(ramp.duration()) : ramp_seconds);
  }

 private:
  [[nodiscard]] std::optional<PursuitStep> exact_step(const Moving& from, Vec3 target, const Pursuit& aim,
                                                      double ramp_seconds, double seconds, double left) const {
    const Vec3 gap = target - from.position;
    const double noise = 1e-12 * aim.speed;
    const Vec3 error = pursuit_velocity(from.position, {target, drift_}, aim) - from.velocity;
    if (norm(error) > 1e-3 * limit_ * ramp_seconds + noise) return std::nullopt;
    const bool straight = drift_ == Vec3{} || (aim.lead && interception_time(gap, drift_, aim.speed));
    const PursuitStep step = pursued_freely(from, {target, drift_}, aim, straight ? left : seconds);
    if (norm(step.chaser.velocity - from.velocity) > limit_ * step.seconds + noise) return std::nullopt;
    return step;
  }

  [[nodiscard]] Vec3 wanted_velocity(const Moving& from, Vec3 target, const Pursuit& aim) const {
    const Vec3 direct = pursuit_velocity(from.position, {target, drift_}, aim);
    const Vec3 gap = target - from.position;
    const Vec3 toward = unit(gap);
    const double closing = dot(from.velocity - drift_, toward);
    const double sideways = norm(reject(from.velocity - drift_, toward));
    const bool on_course_to_miss = 4 * sideways * math::max(closing, sideways) > limit_ * norm(gap);
    if (!on_course_to_miss || dot(drift_, drift_) >= aim.speed * aim.speed) return direct;

    // Between the target's own velocity and the collision course, so no faster than either.
    const double fastest_closing = norm(gap) / interception_time(gap, drift_, aim.speed).value_or(unlimited);
    return drift_ + toward * math::clamp(closing, 0, fastest_closing);
  }

  [[nodiscard]] PursuitStep ramp_step(const Moving& from, Vec3 target, const VelocityRamp& ramp, double seconds) const {
    const Vec3 gap = target - from.position;
    const auto room_at = [&](double time) { return norm(gap + drift_ * time - ramp.at(time).travel) - reach_; };
    VelocityRamp::State state = ramp.at(seconds);
    const Vec3 closed = state.travel - drift_ * seconds;
    bool arrived = false;
    if (norm(closed) >= norm(gap) - reach_) {
      const double nearest = seconds * math::clamp(dot(gap, closed) / dot(closed, closed), 0, 1);
      const double room = room_at(nearest);
      arrived = room <= 0;
      if (arrived) {
        seconds = find_root(room_at, 0, norm(gap) - reach_, nearest, room);
        state = ramp.at(seconds);
      }
    }
    const bool touches = arrived && reach_ > pursuit_.within;
    return {{touches ? target + drift_ * seconds : from.position + state.travel, state.velocity}, seconds, arrived};
  }

  const Pursuit& pursuit_;
  Vec3 drift_;
  double limit_;
  double reach_;  ///< `within`, but never so small that rounding could keep the chaser out.
};

}  // namespace

PursuitStep pursued(const Moving& from, const Moving& target, const Pursuit& pursuit, double dt) {
  if (pursuit.acceleration == unlimited && pursuit.braking == unlimited) {
    return pursued_freely(from, target, pursuit, dt);
  }

  constexpr int free_substeps = 2048;  // After these, what is left of the frame is cut into as many again.
  const LimitedChase chase(pursuit, target.velocity, rounding_at(target.position));
  const double longest_ramp = math::max(0.02, dt / 1024);
  Moving chaser = from;
  double time = 0;
  for (int count = 0;; ++count) {
    const double left = dt - time;
    const double shortest = count < free_substeps ? 0 : left / (2 * free_substeps - count);
    const PursuitStep step =
        chase.substep(chaser, target.position + target.velocity * time, shortest, longest_ramp, left);
    if (step.arrived) return {step.chaser, math::min(time + step.seconds, dt), true};
    chaser = step.chaser;
    time += step.seconds;
    if (!(step.seconds < left && time < dt)) return {chaser, dt, false};
  }
}

}  // namespace arcstep
