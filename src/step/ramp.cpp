#include "step/ramp.hpp"

namespace arcstep {

VelocityRamp::VelocityRamp(Vec3 from, Vec3 wanted, double acceleration, double braking)
    : from_(from), wanted_(wanted), direction_(unit(wanted - from)), acceleration_(acceleration), braking_(braking) {
  // The speed is least where the line from one velocity to the other passes nearest to zero.
  const double change = norm(wanted - from);
  const double slowing = math::clamp(-dot(from, direction_), 0, change);
  slowest_ = slowing == change ? wanted : from + direction_ * slowing;
  braked_at_ = slowing / braking;
  settled_at_ = braked_at_ + (change - slowing) / acceleration;
}

VelocityRamp::State VelocityRamp::at(double time) const {
  const auto speeding = [this](Vec3 travel, Vec3 velocity, double rate, double seconds, double until) {
    const Vec3 gain = direction_ * (rate * seconds);
    return State{travel + (velocity + gain * 0.5) * seconds, velocity + gain, direction_ * rate, until};
  };
  if (time < braked_at_) return speeding({}, from_, braking_, time, braked_at_);

  const Vec3 braked = (from_ + slowest_) * (braked_at_ / 2);
  if (time < settled_at_) return speeding(braked, slowest_, acceleration_, time - braked_at_, settled_at_);

  const Vec3 settled = braked + (slowest_ + wanted_) * ((settled_at_ - braked_at_) / 2);
  return {settled + wanted_ * (time - settled_at_), wanted_, {}, unlimited};
}

ARCSTEP_NOINLINE VelocityRamp::Frame VelocityRamp::step(const Vec3& from, const Vec3& wanted, double acceleration,
                                                        double braking, double dt) {
  if (std::optional<Frame> frame = within_phase(from, wanted, acceleration, braking, dt)) return *frame;
  State state = VelocityRamp(from, wanted, acceleration, braking).at(dt);
  return {state.travel, state.velocity};
}

}  // namespace arcstep
