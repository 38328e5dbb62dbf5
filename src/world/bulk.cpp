#include "world/bulk.hpp"

#include <algorithm>
#include <cstring>

namespace arcstep {
namespace one_lane {

using namespace scalar;
using Lane = double;
constexpr std::uint32_t width = 1;
inline double load(const double* from) { return *from; }
inline void store(double x, float* to) { *to = static_cast<float>(x); }

#include "world/sweep.inc"

}  // namespace one_lane

namespace {

/// Doubling would leave up to as much again unused, for every actor.
template <class T>
void grow_gently(std::vector<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::max(count, items.size() + items.size() / 8));
  items.resize(count);
}

void set_bit(std::uint64_t& mask, std::uint32_t slot, bool on) {
  mask = on ? mask | bit_of(slot) : mask & ~bit_of(slot);
}

}  // namespace

void Bulk::reserve(std::size_t slots) {
  const std::size_t had = groups_.size();
  const std::size_t count = groups_for(slots);
  if (count <= had) return;
  grow_gently(groups_, count);
  grow_gently(lines_, count);
  grow_gently(positions_, count * group_size);
  grow_gently(rotations_, count * group_size);
  for (std::size_t i = had; i < count; ++i) groups_[i].turns.table.made();
}

void Bulk::prepare(std::uint32_t slot, bool for_ramps, bool for_curves) {
  if (for_ramps) group_of(slot).ramps.made();
  if (for_curves) group_of(slot).curves.table.made();
}

void Bulk::write_line(std::uint32_t slot, Vec3 base, Vec3 velocity) {
  Group& group = group_of(slot);
  group.curves.clear(slot);
  group.swings.clear(slot);
  Lines& lines = lines_[slot / group_size];
  const std::size_t first = std::size_t{3} * (slot % group_size);
  std::memcpy(&lines.base[first], &base, sizeof(Vec3));
  std::memcpy(&lines.velocity[first], &velocity, sizeof(Vec3));
}

void Bulk::write_position(std::uint32_t slot, Vec3 position) { positions_[slot] = position; }

void Bulk::set_line(std::uint32_t slot, Vec3 position, Vec3 velocity, double start) {
  const Vec3 base = (position - origin) - velocity * start;
  write_line(slot, base, velocity);
  set_bit(group_of(slot).gliding, slot, velocity != Vec3{});
  set_bit(group_of(slot).ramping, slot, false);
  using one_lane::line_position;
  write_position(slot, {line_position(base.x, velocity.x, time), line_position(base.y, velocity.y, time),
                        line_position(base.z, velocity.z, time)});
}

void Bulk::set_ramp(std::uint32_t slot, Vec3 position, Vec3 direction, double speed, double acceleration,
                    double start) {
  Group& group = group_of(slot);
  write_line(slot, position - origin, direction * (acceleration / 2));
  set_bit(group.gliding, slot, false);
  set_bit(group.ramping, slot, true);
  const Ramp& ramp = group.ramps.made()[slot % group_size] = {start, 2 * speed / acceleration};
  positions_[slot] = ramp_position(lines_[slot / group_size], slot, ramp, time);
}

void Bulk::set_curve(std::uint32_t slot, CurveRow<double> row) {
  Group& group = group_of(slot);
  row.curve.origin = triple(Vec3(row.curve.origin) - origin);
  set_bit(group.gliding, slot, false);
  set_bit(group.ramping, slot, false);
  group.swings.clear(slot);
  group.curves.set(slot, row);
  write_position(slot, one_lane::evaluate(row, time));
}

void Bulk::set_swing(std::uint32_t slot, BasicSwing<double> swing) {
  set_still(slot, origin);
  swing.pivot = triple(Vec3(swing.pivot) - origin);
  group_of(slot).swings.set(slot, swing);
  write_position(slot, one_lane::evaluate(swing, time));
}

void Bulk::set_turn(std::uint32_t slot, double heading, double rate, double start) {
  Group& group = group_of(slot);
  constexpr double turns_a_radian = 1 / tau;
  const TurnRow<double> row{(heading - rate * start) * turns_a_radian, rate * turns_a_radian};
  set_bit(group.sampled, slot, false);
  if (rate == 0) {
    group.turns.clear(slot);
  } else {
    group.turns.set(slot, row);
  }
  const SinCos<double> half = one_lane::evaluate(row, time);
  rotations_[slot] = upright_rotation(static_cast<float>(half.sin), static_cast<float>(half.cos), up);
}

void Bulk::set_rotation(std::uint32_t slot, Quat rotation, bool sampled) {
  group_of(slot).turns.clear(slot);
  set_bit(group_of(slot).sampled, slot, sampled);
  rotations_[slot] = rotation;
}

void Bulk::sweep(std::size_t first_group, std::size_t count) {
  const Sweep job{std::span(groups_).subspan(first_group, count),
                  &lines_[first_group],
                  &positions_[first_group * group_size],
                  &rotations_[first_group * group_size],
                  time,
                  up};
  if (simd) {
    sweep_with_simd(job);
  } else {
    one_lane::sweep_groups(job);
  }
}

}  // namespace arcstep
