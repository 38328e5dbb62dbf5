#pragma once

#include "motion/pace.hpp"
#include "motion/pendulum.hpp"
#include "motion/script.hpp"

namespace arcstep {

/// How the body turns during part of a leg.
struct Turning {
  double start = 0, end = unlimited;  ///< Seconds.
  double heading = 0;                 ///< At the start; the goal, while righting.
  double rate = 0;

  [[nodiscard]] double within(double time) const { return math::clamp(time, start, end); }
  [[nodiscard]] double heading_at(double time) const { return math::wrap(heading + rate * (time - start)); }
};

enum class TurnMode : std::uint8_t {
  steady,    ///< Upright, with a heading that changes at one rate, often 0.
  riding,    ///< Upright, on a tangent whose heading changes unevenly.
  righting,  ///< From a tilt back to upright, at the turn rate.
  held,      ///< Tilted, and not turning.
  carried,   ///< Along the tangent in 3D.
  hanging,
};

/// What `Plan::step` came to.
struct Milestone {
  enum Kind : std::uint8_t { turn, leg, apex, waypoint, arrival };
  Kind kind = turn;
  std::uint32_t index = 0;  ///< Of the waypoint.
};

/// A script as a function of time. It holds one leg and one turning, in closed form, and works out
/// the next ones when those run out. No step depends on when it is taken, so any way of cutting time
/// into frames gives the same bits; and a plan is small, however long its path is.
///
/// To overrule it: `cut`, change the script, and `restart`. Times count from the last restart.
class Plan {
 public:
  Script script;

  /// Goes back to time 0. False if the script cannot arrive, as a flight that is below its floor.
  bool restart();

  /// Frees what only an earlier script needed.
  void trim() {
    if (!is_rare_) rare_ = {};
  }

  /// When `step` is next due; `unlimited` if it never is.
  [[nodiscard]] double next() const;
  /// Moves on to what follows `next()`. An arrival leaves the plan as it is.
  Milestone step();
  /// On a loop, jumps to `keep` laps before `time`, if that is ahead.
  void skip_laps(double time, double keep);
  /// Takes every step up to `time`, but for the arrival. True if that is due.
  bool run_to(double time);
  /// Whether the next step is the arrival, or a last waypoint before it.
  [[nodiscard]] bool on_last_leg() const;
  /// When it arrives, if that is known without walking the rest of the path; `unlimited` otherwise.
  [[nodiscard]] double known_end() const {
    return last_leg_ != 0 ? math::min(script.seconds, leg_.end) : script.seconds;
  }

  // For times from the last step to the next one.
  [[nodiscard]] Body at(double time) const;
  [[nodiscard]] CurvePoint motion_at(double time) const;  ///< The position, and the velocity as its slope.
  [[nodiscard]] Attitude attitude_at(double time) const;
  [[nodiscard]] double turn_rate_at(double time) const;
  [[nodiscard]] double distance_at(double time) const;

  /// What it hands over when the arrival is due: the goal itself, free of rounding.
  [[nodiscard]] Body arrival() const;

  struct Totals {
    double seconds, distance;
  };
  /// From time 0 to the arrival. It walks the rest of the path.
  [[nodiscard]] Totals totals() const;

  /// Starts again as the rest that follows its arrival, under the actor's own `caps`.
  void rest_on_arrival(const Caps& caps);

  /// Rewrites the script as what is left of it at `time`.
  void cut(double time);

  // walk.hpp
  struct Stride {
    Vec3 position, velocity;
    double heading, aim, distance;
  };
  [[nodiscard]] inline bool walks() const;
  inline void restart_walk();
  [[nodiscard]] inline Stride walk_at(double time) const;

  // The present pieces, for the SIMD frame. Their times are `lap_shift()` behind the plan's.
  [[nodiscard]] bool stands() const {
    return script.as<course::Stand>() != nullptr || script.as<course::Face>() != nullptr;
  }
  [[nodiscard]] const Leg& leg() const { return leg_; }
  [[nodiscard]] const Turning& turning() const { return turning_; }
  [[nodiscard]] double aim() const { return aim_; }
  [[nodiscard]] TurnMode turn_mode() const { return mode_; }
  /// Whether the body faces along a level arc, at a steady speed.
  [[nodiscard]] bool rides_evenly() const { return rides_evenly_ != 0; }
  [[nodiscard]] double lap_shift() const { return is_rare_ ? rare_->lap.count * rare_->lap.period : 0; }
  [[nodiscard]] bool repeats() const { return is_rare_ && rare_->lap.period > 0; }
  [[nodiscard]] Curve curve() const;
  [[nodiscard]] CurvePoint point_at(double parameter) const;  ///< Of that curve.
  /// When a steady turning comes to rest on its aim, with no step; `unlimited` if it does not.
  [[nodiscard]] double settling_time() const;
  /// Null unless it swings, in which case `curve` does not apply.
  [[nodiscard]] const Pendulum* pendulum() const;
  /// The segment of the path that it is on; null on the way there, and for other courses.
  [[nodiscard]] const Segment* segment() const;

  /// These ask for memory to be brought into the cache. The first fetches what the last two read.
  void prefetch_path() const;
  void prefetch_to_free() const;
  void prefetch_segment() const;
  void prefetch_next_segment() const;

 private:
  /// A loop goes round until a lap ends as it began. From then on that lap repeats.
  struct Lap {
    double start = 0;
    double speed = 0;
    Attitude attitude{};
    double period = 0;  ///< 0 until it repeats.
    double count = 0;   ///< Repeats so far.
    double tries = 0;   ///< Seams crossed before it repeated.
  };

  struct Rare {
    Lap lap{};
    Quat base{};  ///< The body's rotation at the start of a tilted turning.
    std::uint32_t next_pass = 0;
    Box<Pendulum> pendulum{};
  };

  // plan.cpp
  [[nodiscard]] double lap_time(double time) const { return time - lap_shift(); }
  [[nodiscard]] double next_pass_time() const;
  [[nodiscard]] CurvePoint motion_in_lap(double time) const;
  [[nodiscard]] double path_distance(double time) const;

  // legs.cpp
  bool first_leg();
  void next_leg(Attitude& attitude);
  void enter_path();
  void pace_on(double length);
  void free_leg(double start);
  void swing_leg(double start, double from_phase);
  void cross_seam(Attitude& attitude);

  // facing.cpp
  class Bearing;
  [[nodiscard]] inline Attitude attitude_in_lap(double time) const;
  [[nodiscard]] Attitude unsteady_attitude(double time) const;
  [[nodiscard]] double bearing_at(double time) const;
  [[nodiscard]] Attitude attitude_after_turning() const;
  [[nodiscard]] Quat carried_to(double time) const;
  void plan_turning(double time, const Attitude& attitude);
  void face_travel(double time, const Attitude& attitude);
  inline void face_goal(Vec3 goal, double rate_limit);
  inline void face_aim(double rate_limit);
  void face_moving_bearing(const Bearing& bearing, double rate_limit);
  void face_tangent(double time, const Attitude& attitude);

  Leg leg_;
  Turning turning_;
  double aim_ = 0;
  Box<Rare> rare_;
  std::uint32_t segment_ = lead_in;  ///< For a swing, its stretch.
  Phase phase_ : 7 = Phase::approach;
  bool is_rare_ : 1 = false;  ///< `rare_` counts. It is kept when it does not, so that a correction need not allocate.
  TurnMode mode_ = TurnMode::steady;
  std::uint16_t turnings_ : 10 = 0;  ///< So far on this leg.
  std::uint16_t settles_ : 1 = 0;    ///< The turning stops on the aim, and stays there to its end.
  std::uint16_t rides_evenly_ : 1 = 0;
  std::uint16_t last_leg_ : 1 = 0;
  std::uint16_t meets_bearing_ : 1 = 0;  ///< The turning ends on the direction of travel.
  std::uint16_t bearing_moves_ : 1 = 0;  ///< That direction changes during the turning.
  std::uint16_t segment_done_ : 1 = 0;   ///< The leg ends where its segment does.
};

inline CurvePoint Plan::point_at(double parameter) const {
  const auto* line = script.as<course::Line>();
  return line != nullptr ? line_at(script.position, line->direction, parameter) : curve_at(curve(), parameter);
}

inline double Plan::settling_time() const {
  if (settles_ == 0) return unlimited;
  return turning_.start + math::abs(math::wrap(aim_ - turning_.heading)) / math::abs(turning_.rate);
}

}  // namespace arcstep
