#include "c/moves.hpp"

#include <arcstep/motion.hpp>

using namespace arcstep;
using namespace arcstep::c;

static_assert(ARCSTEP_UP_Z == static_cast<int>(Up::z) &&
              ARCSTEP_FORWARD_MINUS_Z == static_cast<int>(Forward::minus_z) &&
              ARCSTEP_MOVE_NAVIGATE == static_cast<int>(MoveKind::navigate) &&
              ARCSTEP_FACING_FIXED == static_cast<int>(Facing::fixed) &&
              ARCSTEP_OFFSET_SPACE_TARGET == static_cast<int>(OffsetSpace::target));

namespace arcstep::c {
namespace {

Target read_target(const arcstep_target& target) {
  return target.actor.generation == 0 ? Target(target.point) : Target(read(target.actor));
}

OffsetSpace read_space(Call& call, arcstep_offset_space space) {
  return call.named("offset_space", space, OffsetSpace::target);
}

}  // namespace

template <>
inline constexpr Kind kind_of<Motion> = Kind::motion;

ActorOptions read(Call& call, const arcstep_actor_options* options) {
  if (!call.given("options", options)) return {};
  return {.position = options->position,
          .heading = options->heading,
          .velocity = options->velocity,
          .speed = options->speed,
          .turn_rate = options->turn_rate,
          .acceleration = options->acceleration,
          .braking = if_set(options->braking),
          .lateral_acceleration = options->lateral_acceleration,
          .turn_radius = if_set(options->turn_radius),
          .gravity = options->gravity,
          .radius = options->radius,
          .forward = call.forward(options->forward),
          .late = options->late != 0,
          .user_data = options->user_data};
}

arcstep_actor_options to_c(const ActorOptions& options) {
  return {.size = sizeof(arcstep_actor_options),
          .forward = static_cast<arcstep_forward>(options.forward),
          .position = options.position,
          .heading = options.heading,
          .velocity = options.velocity,
          .speed = options.speed,
          .turn_rate = options.turn_rate,
          .acceleration = options.acceleration,
          .braking = options.braking.value_or(ARCSTEP_UNSET),
          .lateral_acceleration = options.lateral_acceleration,
          .turn_radius = options.turn_radius.value_or(ARCSTEP_UNSET),
          .gravity = options.gravity,
          .radius = options.radius,
          .user_data = options.user_data,
          .late = options.late,
          .reserved = {}};
}

Limits read(Call& call, const arcstep_limits* limits) {
  if (!call.given("limits", limits)) return {};
  return {.speed = if_set(limits->speed),
          .turn_rate = if_set(limits->turn_rate),
          .acceleration = if_set(limits->acceleration),
          .braking = if_set(limits->braking),
          .lateral_acceleration = if_set(limits->lateral_acceleration),
          .turn_radius = if_set(limits->turn_radius),
          .gravity = if_set(limits->gravity)};
}

std::variant<Facing, LookAt> read(Call& call, arcstep_facing facing, const arcstep_look_at_options* look_at) {
  if (facing != ARCSTEP_FACING_LOOK_AT) return call.named("facing", facing, Facing::fixed);
  if (!call.present("look_at", look_at) || !call.given("look_at", look_at)) return Facing::standard;
  return LookAt{read_target(look_at->target), look_at->offset, read_space(call, look_at->offset_space),
                look_at->upright != 0};
}

MoveOptions read(Call& call, const arcstep_move_options* options) {
  if (!call.given("options", options)) return {};
  return {read(call, &options->limits), read(call, options->facing, &options->look_at), options->waypoint_events != 0,
          options->apex_events != 0};
}

Move read(Call& call, const arcstep_move* move, const arcstep_vec3* goal) {
  if (!call.present("move", move) || !call.given("move", move)) return {};
  const arcstep_move& m = *move;
  const auto goal_or = [goal](const arcstep_vec3& own) { return goal == nullptr ? own : *goal; };
  const Vec3 to = goal_or(m.to);
  const Target target = goal == nullptr ? read_target(m.target) : Target(*goal);
  const Vec3 offset = if_set(m.offset).value_or(Vec3{});
  const OffsetSpace space = read_space(call, m.offset_space);
  const double seconds = set_or(m.seconds, unlimited);

  switch (m.kind) {
    case ARCSTEP_MOVE_TURN: return Turn{if_set(m.heading), if_set(goal_or(m.toward))};
    case ARCSTEP_MOVE_SEEK: return Seek{to, m.fly != 0};
    case ARCSTEP_MOVE_CHASE: return Chase{target, set_or(m.within, Chase{}.within), m.lead != 0, m.fly != 0, seconds};
    case ARCSTEP_MOVE_DAMP:
      return Damp{target, offset, space, if_set(m.rate), if_set(m.half_life), if_set(m.within), seconds};
    case ARCSTEP_MOVE_SPRING:
      return Spring{.target = target,
                    .offset = offset,
                    .offset_space = space,
                    .frequency = set_or(m.frequency, Spring{}.frequency),
                    .damping_ratio = set_or(m.damping_ratio, Spring{}.damping_ratio),
                    .within = if_set(m.within),
                    .seconds = seconds};
    case ARCSTEP_MOVE_DRIVE: return Drive{to, if_set(m.heading), m.reverse != 0};
    case ARCSTEP_MOVE_ARC: return Arc{to, read(call, &m.shape)};
    case ARCSTEP_MOVE_JUMP: return Jump{to, if_set(m.height), if_set(m.seconds), if_set(m.launch_speed)};
    case ARCSTEP_MOVE_SWING: return Swing{goal_or(m.pivot), if_set(m.velocity), seconds};
    case ARCSTEP_MOVE_NAVIGATE: return Navigate{to, read(call, &m.route)};
    default: call.that(goal == nullptr, "goals", "cannot be given for this kind of move");
  }

  switch (m.kind) {
    case ARCSTEP_MOVE_WAIT: return Wait{seconds};
    case ARCSTEP_MOVE_STEER: return Steer{read(m.input), seconds};
    case ARCSTEP_MOVE_LAUNCH:
      return Launch{if_set(m.velocity), if_set(m.to_height), if_set(m.fall_gravity),
                    set_or(m.air_acceleration, unlimited), seconds};
    case ARCSTEP_MOVE_FOLLOW: {
      call.that(m.point_count <= max_path_points, "points", "must be at most 4,000,000");
      const auto points = call.array<Vec3>("points", m.points, m.point_count);
      return Follow{{points.begin(), points.end()}, set_or(m.corner_radius, 0), m.loop != 0};
    }
    case ARCSTEP_MOVE_FOLLOW_PATH: {
      const Path* path = call.find<Path>("path", m.path.id);
      return FollowPath{path == nullptr ? Path() : *path, set_or(m.distance, 0), m.nearest != 0};
    }
    default: call.that(false, "kind", "is not one of its named values"); return {};
  }
}

}  // namespace arcstep::c

arcstep_actor_options arcstep_default_actor_options() { return to_c(ActorOptions{}); }

arcstep_limits arcstep_default_limits() {
  auto limits = sized<arcstep_limits>();
  limits.speed = limits.turn_rate = limits.acceleration = limits.braking = ARCSTEP_UNSET;
  limits.lateral_acceleration = limits.turn_radius = limits.gravity = ARCSTEP_UNSET;
  return limits;
}

arcstep_look_at_options arcstep_default_look_at_options() {
  auto options = sized<arcstep_look_at_options>();
  options.target.point = unset_vec3;
  return options;
}

arcstep_move arcstep_default_move(arcstep_move_kind kind) {
  auto move = sized<arcstep_move>();
  move.kind = kind;
  move.to = move.target.point = move.offset = move.toward = move.velocity = move.pivot = unset_vec3;
  move.seconds = move.within = move.heading = move.rate = move.half_life = move.frequency = ARCSTEP_UNSET;
  move.damping_ratio = move.height = move.launch_speed = move.to_height = move.fall_gravity = ARCSTEP_UNSET;
  move.air_acceleration = move.corner_radius = move.distance = ARCSTEP_UNSET;
  move.shape = arcstep_default_arc_shape();
  move.route = arcstep_default_route_options();
  return move;
}

arcstep_move_options arcstep_default_move_options() {
  auto options = sized<arcstep_move_options>();
  options.look_at = arcstep_default_look_at_options();
  options.limits = arcstep_default_limits();
  return options;
}

arcstep_status arcstep_motion_plan(const arcstep_actor_options* actor, const arcstep_move* move,
                                   const arcstep_move_options* options, arcstep_up up, arcstep_motion* motion) {
  Call call;
  const ActorOptions start = read(call, actor);
  const Move what = read(call, move);
  const MoveOptions how = read(call, options);
  const Up axis = call.up(up);
  if (!call.present("motion", motion)) return call.refuse();
  Result<Motion> planned = Motion::plan(start, what, how, axis);
  if (!planned) return fail(planned.error());
  motion->id = new_handle(std::move(*planned));
  return ARCSTEP_OK;
}

arcstep_status arcstep_motion_destroy(arcstep_motion motion) { return destroy(Kind::motion, "motion", motion.id); }

arcstep_status arcstep_motion_describe(arcstep_motion motion, arcstep_motion_info* info) {
  Call call;
  const Motion* found = call.find<Motion>("motion", motion.id);
  if (!call.present("info", info)) return call.refuse();
  *info = {found->duration(), found->length(), {}};
  return ARCSTEP_OK;
}

arcstep_status arcstep_motion_at(arcstep_motion motion, double time, arcstep_pose* pose) {
  Call call;
  const Motion* found = call.find<Motion>("motion", motion.id);
  call.not_nan("time", time);
  if (!call.present("pose", pose)) return call.refuse();
  *pose = to_c(found->at(time));
  return ARCSTEP_OK;
}

arcstep_status arcstep_tune_jump(double height, double seconds_to_apex, arcstep_jump_tuning* tuning) {
  Call call;
  if (!call.present("tuning", tuning)) return call.refuse();
  const Result<JumpTuning> tuned = tune_jump(height, seconds_to_apex);
  if (!tuned) return fail(tuned.error());
  *tuning = {tuned->launch_speed, tuned->gravity};
  return ARCSTEP_OK;
}
