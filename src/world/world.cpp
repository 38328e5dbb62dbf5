// A world's own life, its clock, and its actors' coming and going.

#include "math/check.hpp"
#include "world/stage.hpp"

namespace arcstep {
namespace {

constexpr double most_ticks_a_call = 1e6;

Status check_stretch(const Stage& stage, const char* field, double time) {
  return Check()
      .that(time <= max_time, field, "would take the world past its last instant, at 1e12 seconds")
      .that((time - stage.now) * stage.options.tick_rate <= most_ticks_a_call, field,
            "covers more than 1,000,000 ticks: advance in several calls");
}

}  // namespace

Status validate(const WorldOptions& options) {
  return Check()
      .choice("up", options.up, Up::z)
      .that(options.tick_rate == 0 || (options.tick_rate >= 1e-3 && options.tick_rate <= 1e3), "tick_rate",
            "must be 0, or from 0.001 to 1,000");
}

World::World() : stage_(std::make_unique<Stage>(WorldOptions{})) {}
World::World(const World& other) : stage_(std::make_unique<Stage>(*other.stage_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (!stage_) {
    stage_ = std::make_unique<Stage>(*other.stage_);
  } else if (this != &other) {
    *stage_ = *other.stage_;
  }
  return *this;
}

Result<World> World::create(const WorldOptions& options) {
  if (Status ok = validate(options); !ok) return ok.error();
  World world;
  *world.stage_ = Stage(options);
  return world;
}

// A compensated sum: `carry` gets what each addition rounds away.
Status World::advance(double dt) {
  if (!(dt >= 0 && dt < unlimited)) return refusal("dt", "must be a finite number, zero or more");
  Stage& stage = *stage_;
  const double sum = stage.now + dt;
  const double of_dt = sum - stage.now;
  const double lost = ((stage.now - (sum - of_dt)) + (dt - of_dt)) + stage.carry;
  const double time = dt > 0 ? math::max(sum + lost, stage.now) : stage.now;
  if (Status ok = check_stretch(stage, "dt", time); !ok) return ok;
  stage.carry = lost - (time - sum);
  stage.advance_to(time);
  return {};
}

Status World::advance_to(double time) {
  Stage& stage = *stage_;
  if (!(time >= stage.now)) return refusal("time", "must be a number that is not before the world's time");
  if (Status ok = check_stretch(stage, "time", time); !ok) return ok;
  if (time > stage.now) stage.carry = 0;
  stage.advance_to(time);
  return {};
}

void World::advance_late() { stage_->advance_late(); }
WorldOptions World::options() const { return stage_->options; }
double World::time() const { return stage_->now; }
std::span<const Event> World::events() const { return stage_->events; }
std::span<const PlanChange> World::changes() const { return stage_->changes; }

Result<Actor> World::add(const ActorOptions& options) {
  Stage& stage = *stage_;
  if (Status ok = validate(options, stage.options.up); !ok) return ok.error();
  if (size() == max_actors) return too_many_actors();
  const std::uint32_t slot = stage.add();
  Mover& mover = stage.cast[slot];
  mover.user_data = options.user_data;
  mover.forward = options.forward;
  mover.late = options.late;
  if (options.radius > 0) mover.extras.made().radius = options.radius;
  mover.plan.script.caps = Caps::of(options);
  stage.rest(slot, stage.now, Body::of(options));
  if (options.velocity == Vec3{}) {
    stage.catch_up(slot);
  } else {
    set_velocity(stage.cast.handle(slot), options.velocity);
  }
  return stage.cast.handle(slot);
}

Error too_many_actors() { return refusal("count", "is more than the 16,777,216 actors that a world holds"); }

std::uint32_t Stage::add() {
  const std::uint32_t slot = cast.add();
  bulk.reserve(cast.slots());
  cast[slot].plan.script.up = options.up;
  return slot;
}

Status World::remove(Actor actor) {
  if (stage_->find(actor) == nullptr) return stale_actor();
  stage_->remove(actor.index);
  return {};
}

bool World::contains(Actor actor) const { return stage_->cast.contains(actor); }
std::size_t World::size() const { return stage_->cast.size(); }

std::vector<Actor> World::actors() const {
  const Cast& cast = stage_->cast;
  std::vector<Actor> all;
  all.reserve(cast.size());
  for (std::uint32_t slot = 0; slot < cast.slots(); ++slot) {
    if (cast[slot].alive) all.push_back(cast.handle(slot));
  }
  return all;
}

Status World::reserve(std::size_t count) {
  if (count > max_actors) return too_many_actors();
  stage_->cast.reserve(count);
  stage_->bulk.reserve(count);
  return {};
}

Status World::set_origin(Vec3 origin) {
  if (Status ok = Check().point("origin", origin); !ok) return ok;
  Stage& stage = *stage_;
  if (origin == stage.bulk.origin) return {};
  stage.bulk.origin = origin;
  for (std::uint32_t slot = 0; slot < stage.cast.slots(); ++slot) {
    if (stage.cast[slot].tracks()) stage.leave_pack(stage.cast[slot]);
    if (stage.cast[slot].alive) stage.show(slot);
  }
  return {};
}

void World::set_router(const Router* router) { stage_->router = router; }
void World::set_parallel_for(ParallelFor parallel_for) { stage_->parallel_for = std::move(parallel_for); }

}  // namespace arcstep
