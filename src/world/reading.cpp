// What a world says of its actors.

#include <algorithm>

#include "math/check.hpp"
#include "motion/walk.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

/// Runs a copy of the plan to `seconds`, from its start if that is behind the present pieces.
Body replayed(const Mover& mover, double seconds) {
  Plan plan = mover.plan;
  if (seconds < plan.lap_shift() + plan.turning().start) plan.restart();
  if (!plan.run_to(seconds)) return plan.at(seconds);
  const double arrived = plan.next();
  plan.rest_on_arrival(mover.own_caps());
  plan.run_to(seconds - arrived);
  return plan.at(seconds - arrived);
}

Pose pose_of(const Mover& mover, const Body& body) {
  return Body{mover.shown(body.position), mover.shown_along(body.velocity) * mover.time_scale, body.attitude}.pose(
      mover.up(), mover.forward);
}

void read_progress(const Stage& stage, const Mover& mover, ActorState& state) {
  const Plan& plan = mover.plan;
  const double seconds = mover.plan_time(stage.now);
  state.time_done = mover.time_done + seconds;
  state.distance_done = mover.distance_done;
  if (mover.tracks()) {
    const Tracker& tracker = stage.tracker_of(mover);
    const Target& target = tracker.tracking.aim.target;
    state.distance_done = stage.progress_of(mover).distance;
    state.time_left = math::max(0, plan.script.seconds - seconds);
    if (stage.is_lost(target)) return;
    state.distance_left = norm(tracker.gap(stage.body_now(mover).position, stage.sight(target, stage.now), mover.up()));
    return;
  }
  const Plan::Totals totals = plan.totals();
  const double covered = plan.distance_at(seconds);
  state.distance_done += covered;
  state.time_left = math::max(0, totals.seconds - seconds);
  state.distance_left = math::max(0, totals.distance - covered);
}

}  // namespace

Body Stage::body_at(const Mover& mover, double time) const {
  Body body;
  if (mover.tracks()) {
    const Progress progress = progress_of(mover);
    const double stepped = progress.time;
    body = progress.body;
    if (stepped > now && time < stepped) body.velocity = {};
    if (time != stepped) body.position = body.position + body.velocity * ((time - stepped) * mover.time_scale);
  } else {
    body = time == now ? mover.plan.at(mover.plan_time(now)) : replayed(mover, mover.plan_time(time));
    if (time < mover.epoch) body.velocity = {};
  }
  if (mover.looks) body.attitude = gaze_of(mover).attitude;
  return body;
}

Body Stage::body_now(const Mover& mover) const {
  Body body = body_at(mover, now);
  if (!mover.tracks()) return body;
  const Tracker& tracker = tracker_of(mover);
  const Target& target = tracker.tracking.aim.target;
  if (progress_of(mover).time == now && !is_lost(target))
    body.velocity = tracker.velocity(mover, body, sight(target, now));
  return body;
}

Sighting Stage::sight(const Mover& mover, double time) const {
  const Body body = body_at(mover, time);
  return {{time, mover.shown(body.position), body.attitude.heading},
          mover.shown_along(body.velocity) * mover.time_scale};
}

Sighting Stage::sight(const Target& target, double time) const {
  return target.actor ? sight(cast[target.actor.index], time) : Sighting{{time, target.point}};
}

Result<Pose> World::pose(Actor actor) const {
  if (!contains(actor)) return stale_actor();
  const Mover& mover = stage_->cast[actor.index];
  if (!mover.plan.walks() || mover.looks || mover.holds_height || mover.epoch > stage_->now)
    return pose_of(mover, stage_->body_now(mover));
  const Plan::Stride stride = mover.plan.walk_at(mover.plan_time(stage_->now));
  return Pose{stride.position, heading_rotation(stride.heading, mover.up(), mover.forward),
              stride.velocity * mover.time_scale + Vec3{}, stride.heading + 0.0};
}

Result<Pose> World::pose_at(Actor actor, double time) const {
  if (!(math::abs(time) <= max_time)) return refusal("time", "must be a finite number from -1e12 to 1e12");
  if (time == stage_->now || !contains(actor)) return pose(actor);
  const Mover& mover = stage_->cast[actor.index];
  return pose_of(mover, stage_->body_at(mover, time));
}

Result<ActorState> World::state(Actor actor) const {
  if (!contains(actor)) return stale_actor();
  const Stage& stage = *stage_;
  const Mover& mover = stage.cast[actor.index];
  const Up up = mover.up();
  const double seconds = mover.plan_time(stage.now);
  ActorState state{.kind = mover.kind,
                   .move = mover.move,
                   .time_scale = mover.time_scale,
                   .queued = mover.queued().size(),
                   .suspended = mover.suspended()};
  if (mover.kind != MoveKind::none) read_progress(stage, mover, state);

  const Body body = stage.body_now(mover);
  const Vec3 own = rotate(inverse(body.attitude.rotation(up)), mover.shown_along(body.velocity) * mover.time_scale);
  state.forward_speed = ahead_of(own, up) + 0.0;  // Adding to 0 turns -0 into 0.
  state.right_speed = 0.0 - side_of(own, up);
  state.up_speed = height_of(own, up) + 0.0;
  state.turn_rate = mover.time_scale * (mover.looks      ? stage.gaze_of(mover).turn_rate
                                        : mover.tracks() ? stage.progress_of(mover).turn_rate
                                                         : mover.plan.turn_rate_at(seconds));
  if (const Pendulum* swing = mover.plan.pendulum()) {
    const bool faces_across = dot(swing->swing().across, heading_direction(body.attitude.heading, up)) >= 0;
    state.swing_angle = faces_across ? swing->angle(seconds) : -swing->angle(seconds);
  }
  return state;
}

Result<ActorOptions> World::options(Actor actor) const {
  if (!contains(actor)) return stale_actor();
  const Mover& mover = stage_->cast[actor.index];
  const Body body = stage_->handover(mover);
  const Caps& caps = mover.own_caps();
  const Limits limits = caps.limits();
  return ActorOptions{body.position,      body.attitude.heading, body.velocity,  caps.speed,
                      caps.turn_rate,     caps.acceleration,     limits.braking, caps.lateral_acceleration,
                      limits.turn_radius, caps.gravity,          mover.radius(), mover.forward,
                      mover.late,         mover.user_data};
}

Result<Path> World::path(Actor actor) const {
  if (!contains(actor)) return stale_actor();
  const Mover& mover = stage_->cast[actor.index];
  const Script& script = mover.plan.script;
  if (const auto* track = script.as<course::Track>()) return track->path;
  Path path;
  PathData& data = PathData::rebuild(path, 1);
  const auto* line = script.as<course::Line>();
  if (line != nullptr) data.add(lead_in_of(script));
  data.finish(line != nullptr ? line->goal : stage_->sight(mover, stage_->now).position);
  return path;
}

std::span<const Float3> World::positions() const { return stage_->bulk.positions().first(stage_->cast.slots()); }
std::span<const Float4> World::rotations() const { return stage_->bulk.rotations().first(stage_->cast.slots()); }

std::size_t World::write_matrices(std::span<float> matrices, std::size_t first) const {
  const std::size_t slots = stage_->cast.slots();
  const std::size_t count = first < slots ? std::min(matrices.size() / 16, slots - first) : 0;
  stage_->bulk.write_matrices(first, count, matrices.data());
  return count;
}

}  // namespace arcstep
