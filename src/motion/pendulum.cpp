#include "motion/pendulum.hpp"

namespace arcstep {

ARCSTEP_NOINLINE Pendulum::Pendulum(Vec3 pivot, Vec3 position, Vec3 velocity, double gravity, double heading, Up up) {
  const Vec3 rod = position - pivot;
  const double length = norm(rod);
  swing_.pivot = triple(pivot);
  swing_.down = triple(rod);
  if (length < shortest_rod) return;

  const Vec3 down = -up_axis(up);
  Vec3 across = heading_direction(heading, up);
  if (has_heading(rod, up)) {
    across = unit(on_ground(rod, up));
  } else if (has_heading(velocity, up)) {
    across = unit(on_ground(velocity, up));
  }
  const double sin = dot(rod, across) / length;
  const double cos = dot(rod, down) / length;
  double rate = dot(velocity, across * cos - down * sin) / length;
  SinCos<double> half = math::sin_cos(math::atan2(sin, cos) / 2);
  if (rate < 0) {  // Look from the other side, so that a rod that goes over the top goes forward.
    across = -across;
    rate = -rate;
    half.sin = -half.sin;
  }
  swing_.down = triple(down * length);
  swing_.across = triple(across * length);

  // The energy, as a share of what it takes to reach the top, is sin^2(a/2) + push^2.
  const double natural = math::sqrt(gravity / length);
  const double push = rate / (2 * natural);
  const double energy_root = math::sqrt(half.sin * half.sin + push * push);
  const double shortfall = (half.cos - push) * (half.cos + push);
  const bool over_the_top = shortfall < 0;
  const double scale = over_the_top ? energy_root : 1;
  const Elliptic elliptic(over_the_top ? 1 / energy_root : energy_root, math::sqrt(math::abs(shortfall)) / scale);

  descent_ = elliptic.descent();
  swing_.over_the_top = over_the_top ? 1 : 0;
  swing_.reach = over_the_top ? 1 : energy_root;
  if (over_the_top) {
    swing_.phase = elliptic.phase_of(half.sin, half.cos);
  } else if (energy_root > 0) {
    swing_.phase = elliptic.phase_of(half.sin / energy_root, push / energy_root);
  }

  const double level = math::sqrt(0.5) / math::max(swing_.reach, 0.5);
  level_phase_ = level < 1 ? elliptic.phase_of(level, math::sqrt(1 - level * level)) : 0.125;
  const bool balanced = !has_heading(rod, up) && rate == 0;
  if (balanced) {
    swing_.down = triple(rod);
    swing_.reach = 0;
    return;
  }
  swing_.frequency = natural * scale / elliptic.period();
  top_rate_ = 2 * natural * energy_root;
}

ARCSTEP_NOINLINE Pendulum::State Pendulum::at(double time) const {
  const Jacobi<double> now = scalar::jacobi(swing_.phase + swing_.frequency * time, descent_);
  const SinCos<double> half = scalar::swing_half_angle(swing_, now);
  const double rate = top_rate_ * (swing_.over_the_top > 0 ? now.dn : now.cn);
  const auto [sin, cos] = scalar::doubled(half);
  const Vec3 along = Vec3(swing_.across) * cos - Vec3(swing_.down) * sin;
  return {scalar::swing_position(swing_, half), along * rate, half};
}

double Pendulum::angle(double time) const {
  const SinCos<double> half = at(time).half;
  return math::wrap(2 * math::atan2(half.sin, half.cos));
}

double Pendulum::distance(double time) const {
  // Each half period, counted from a pass through the bottom, sweeps twice the amplitude or a full turn.
  const auto swept = [this](double until) {
    const double halves = std::floor(2 * (swing_.phase + swing_.frequency * until) + 0.5);
    const SinCos<double> half = at(until).half;
    const double beyond = 2 * math::atan2(half.sin, math::abs(half.cos));
    return halves * 4 * math::asin(swing_.reach) + (std::fmod(halves, 2) == 0 ? beyond : -beyond);
  };
  return math::max(0, swept(time) - swept(0)) * norm(swing_.down);
}

double Pendulum::end_of(std::uint32_t stretch) const {
  const std::array<double, 3> first_half{level_phase_, 0.25, 0.5 - level_phase_};
  return first_half[stretch % 3] + (stretch < 3 ? 0 : 0.5);
}

}  // namespace arcstep
