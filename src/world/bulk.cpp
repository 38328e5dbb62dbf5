#include "world/bulk.hpp"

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

constexpr double turns_a_radian = 1 / tau;

void set_bit(std::uint64_t& mask, std::uint32_t slot, bool on) {
  mask = on ? mask | bit_of(slot) : mask & ~bit_of(slot);
}

}  // namespace

void Bulk::reserve(std::size_t slots) {
  const std::size_t had = pages_.size();
  const std::size_t count = (slots + page_size - 1) / page_size;
  if (count <= had) return;
  grow_gently(pages_, count);
  grow_gently(lines_, count * groups_a_page);
  grow_gently(positions_, count * page_size);
  grow_gently(rotations_, count * page_size);
  for (std::size_t i = had; i < count; ++i) pages_[i].turns.prepare();
}

void Bulk::prepare(std::uint32_t slot, bool for_ramps, bool for_parabolas, bool for_curves) {
  if (for_ramps) page_of(slot).ramps.made();
  if (for_parabolas) page_of(slot).parabolas.prepare();
  if (!for_curves) return;
  page_of(slot).orbits.prepare();
  page_of(slot).curves.prepare();
}

void Bulk::prefetch(std::uint32_t slot) const {
  prefetch_position(slot);
  arcstep::prefetch(lines_[slot / group_size].velocity[std::size_t{3} * (slot % group_size) + 1]);
  arcstep::prefetch(rotations_[slot].x);
  pages_[slot / page_size].turns.prefetch_row_of(slot);
}

void Bulk::clear_course(std::uint32_t slot, const void* kept) {
  Page& page = page_of(slot);
  group_of(slot).gliding &= ~bit_of(slot);
  group_of(slot).ramping &= ~bit_of(slot);
  if (kept != &page.parabolas) page.parabolas.clear(slot);
  if (kept != &page.orbits) page.orbits.clear(slot);
  if (kept != &page.curves) page.curves.clear(slot);
  if (kept != &page.swings) page.swings.clear(slot);
}

void Bulk::write_line(std::uint32_t slot, Vec3 base, Vec3 velocity) {
  clear_course(slot);
  write_triple(lines_[slot / group_size].base, slot, base);
  write_triple(lines_[slot / group_size].velocity, slot, velocity);
}

void Bulk::set_line(std::uint32_t slot, Vec3 position, Vec3 velocity, double start) {
  const Vec3 base = (position - origin) - velocity * start;
  write_line(slot, base, velocity);
  set_bit(group_of(slot).gliding, slot, velocity != Vec3{});
  using one_lane::line_position;
  positions_[slot] = Vec3(line_position(base.x, velocity.x, time), line_position(base.y, velocity.y, time),
                          line_position(base.z, velocity.z, time));
}

void Bulk::set_ramp(std::uint32_t slot, Vec3 position, Vec3 direction, double speed, double acceleration,
                    double start) {
  write_line(slot, position - origin, direction * (acceleration / 2));
  group_of(slot).ramping |= bit_of(slot);
  const Ramp& ramp = page_of(slot).ramps.made()[slot % page_size] = {start, 2 * speed / acceleration};
  positions_[slot] = ramp_position(lines_[slot / group_size], slot, ramp, time);
}

template <template <class> class Row>
void Bulk::set_row(std::uint32_t slot, Table<Row>& table, const Row<double>& row) {
  clear_course(slot, &table);
  table.set(slot, row);
  if (!sweep_to_come) positions_[slot] = Vec3(one_lane::evaluate(row, time));
}

void Bulk::set_parabola(std::uint32_t slot, ParabolaRow<double> row) {
  row.origin = triple(Vec3(row.origin) - origin);
  set_row(slot, page_of(slot).parabolas, row);
}

void Bulk::set_curve(std::uint32_t slot, CurveRow<double> row) {
  row.curve.origin = triple(Vec3(row.curve.origin) - origin);
  set_row(slot, page_of(slot).curves, row);
}

void Bulk::set_swing(std::uint32_t slot, BasicSwing<double> swing) {
  swing.pivot = triple(Vec3(swing.pivot) - origin);
  set_row(slot, page_of(slot).swings, swing);
}

void Bulk::set_orbit(std::uint32_t slot, Vec3 center, Vec3 arm, double heading, double rate, double start) {
  const auto [sin, cos] = math::sin_cos(heading);
  const double ahead = ahead_of(arm, up);
  const double side = side_of(arm, up);
  center = center - origin;
  const OrbitRow<double> row{(heading - rate * start) * turns_a_radian,
                             rate * turns_a_radian,
                             ahead_of(center, up),
                             side_of(center, up),
                             height_of(center, up),
                             ahead * cos + side * sin,
                             side * cos - ahead * sin};
  Page& page = page_of(slot);
  clear_course(slot, &page.orbits);
  page.orbits.set(slot, row);
  page.turns.clear(slot);
  group_of(slot).sampled &= ~bit_of(slot);
  if (sweep_to_come) return;
  const OrbitPoint<double> point = one_lane::evaluate(row, time);
  positions_[slot] = from_plan(point.ahead, point.side, row.height, up);
  rotations_[slot] = upright_rotation(static_cast<float>(point.half.sin), static_cast<float>(point.half.cos), up);
}

void Bulk::set_turn(std::uint32_t slot, double heading, double rate, double start, double until, bool is_shown) {
  const TurnRow<double> row{(heading - rate * start) * turns_a_radian, rate * turns_a_radian, rate == 0 ? 0 : until};
  group_of(slot).sampled &= ~bit_of(slot);
  if (sweep_to_come || row.until > time) {
    page_of(slot).turns.set(slot, row);
  } else {
    page_of(slot).turns.clear(slot);
  }
  if (sweep_to_come || is_shown) return;
  const SinCos<double> half = one_lane::evaluate(row, time);
  rotations_[slot] = upright_rotation(static_cast<float>(half.sin), static_cast<float>(half.cos), up);
}

void Bulk::set_rotation(std::uint32_t slot, Quat rotation, bool sampled) {
  page_of(slot).turns.clear(slot);
  set_bit(group_of(slot).sampled, slot, sampled);
  rotations_[slot] = rotation;
}

void Bulk::sweep(std::size_t first_page, std::size_t count) {
  const Sweep job{std::span(pages_).subspan(first_page, count),
                  &lines_[first_page * groups_a_page],
                  &positions_[first_page * page_size],
                  &rotations_[first_page * page_size],
                  time,
                  up};
  if (simd) {
    sweep_with_simd(job);
  } else {
    one_lane::sweep_pages(job);
  }
}

}  // namespace arcstep
