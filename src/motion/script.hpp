#pragma once

#include <arcstep/moves.hpp>
#include <optional>
#include <variant>

#include "math/rotation.hpp"
#include "motion/box.hpp"
#include "motion/caps.hpp"

namespace arcstep {

/// Which way a body faces. A model's forward axis plays no part in it.
struct Attitude {
  double heading = 0;
  double aim = 0;              ///< The last direction of travel, which an unfinished turn goes on toward.
  std::optional<Quat> tilt{};  ///< The body's whole rotation, while it is not upright.

  [[nodiscard]] Quat rotation(Up up) const { return tilt ? *tilt : heading_rotation(heading, up); }
  [[nodiscard]] Quat model_rotation(Up up, Forward forward) const {
    return tilt ? *tilt * heading_rotation(0, up, forward) : heading_rotation(heading, up, forward);
  }
};

/// All that one move hands over to the next.
struct Body {
  Vec3 position{};
  Vec3 velocity{};
  Attitude attitude{};

  [[nodiscard]] static Body of(const ActorOptions& actor);
  [[nodiscard]] Pose pose(Up up, Forward forward) const;
};

/// The few shapes that all planned moves come down to.
namespace course {

struct Stand {};

struct Face {
  double heading = 0;
  std::optional<Vec3> point{};  ///< Takes the place of `heading` wherever it gives a direction.
};

struct Line {
  Vec3 goal{};
  bool fly = false;
  Vec3 direction{};  ///< Filled in by the plan, to save a root at every reading.
};

/// Straight to `entry`, then along the path.
struct Track {
  Path path{};
  Vec3 entry{};
  double anchor = 0;  ///< The distance along the path that counts as done at the start.
  double join = 0;    ///< The distance of `entry`.
};

/// On the level, at a velocity that ramps to `wanted` times the speed.
struct Glide {
  Vec3 wanted{};
};

/// A parabola that reaches `goal` when the script's seconds are up.
struct Leap {
  Vec3 goal{};
};

struct Flight {
  Vec3 wanted{};  ///< As in `Glide`, once it is `steered`.
  double floor = -unlimited;
  double fall_gravity = 0;  ///< 0 while it follows the actor's gravity.
  double air_acceleration = unlimited;
  bool steered = false;
};

struct Rod {
  Vec3 pivot{};
};

}  // namespace course

using Course = std::variant<course::Stand, course::Face, course::Line, course::Track, course::Glide, course::Leap,
                            course::Flight, course::Rod>;

/// The plain values of a `Script`. As a struct of their own they are copied at once, and not flag by flag.
struct ScriptValues {
  Caps caps{};
  Vec3 position{};
  Vec3 velocity{};
  double heading = 0;
  double aim = 0;
  double seconds = unlimited;   ///< It arrives then, at the latest.
  std::uint32_t next_pass = 0;  ///< The first of the path's waypoints that is still to be reported.
  Facing facing = Facing::travel;
  Up up = Up::y;
  bool tilted : 1 = false;
  bool car : 1 = false;           ///< The heading is the path's own, whatever the turn rate.
  bool free_heading : 1 = false;  ///< With the next, what a car needs to plan again.
  bool may_reverse : 1 = false;
  bool partial : 1 = false;  ///< The path ends short of the goal that was asked for.
  bool waypoint_events : 1 = false;
  bool apex_events : 1 = false;
};

/// A move with every choice made: where it starts, its course and its limits. Everything else about
/// its motion follows from this, so it is also what a snapshot stores.
struct Script : ScriptValues {
  Course course{};
  Box<Quat> tilt{};  ///< Counts only while `tilted`. It is kept, so that a correction need not allocate.

  [[nodiscard]] Body start() const;
  void set_start(const Body& body);

  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&course);
  }
  template <class Kind>
  [[nodiscard]] Kind* as() {
    return std::get_if<Kind>(&course);
  }
};

inline Body Script::start() const {
  return {position, velocity, {heading, aim, tilted ? std::optional(*tilt) : std::nullopt}};
}

inline void Script::set_start(const Body& body) {
  position = body.position;
  velocity = body.velocity;
  heading = body.attitude.heading;
  aim = body.attitude.aim;
  tilted = body.attitude.tilt.has_value();
  if (body.attitude.tilt) tilt.made() = *body.attitude.tilt;
}

/// What a move may need to know beyond the body that it starts from.
struct Setting {
  Caps caps{};
  Up up = Up::y;
  double radius = 0;
  const Router* router = nullptr;
  bool height_is_held = false;  ///< The game decides the height, so a path is entered at its own.
};

[[nodiscard]] inline MoveKind kind_of(const Move& move) { return static_cast<MoveKind>(move.index() + 1); }

/// The facing that `Facing::standard` stands for. A `LookAt` leaves a script's own facing fixed.
[[nodiscard]] Facing resolve_facing(MoveKind kind, const std::variant<Facing, LookAt>& facing);
[[nodiscard]] Status validate_facing(MoveKind kind, const std::variant<Facing, LookAt>& facing);

/// `validate`, for a move with no options.
[[nodiscard]] Status validate_alone(const Move& move);

/// Checks that the actor has what a valid move needs: a turning radius to drive, a router to navigate.
[[nodiscard]] Status check_equipment(const Move& move, const MoveOptions* options, const Setting& setting);

/// Fills an empty script for a valid move from `body`. A tracking move gets one that stands.
[[nodiscard]] Status write_script(Script& script, const Move& move, const MoveOptions& options, const Body& body,
                                  const Setting& setting);

/// The last step of that, for a script that has all but its course.
[[nodiscard]] Status write_course(Script& script, const Move& move, const Setting& setting);

/// Gives a script a new route from its start.
[[nodiscard]] Status route_again(Script& script, const Navigate& move, const Setting& setting);

/// Turns the script of a move that has ended into one that rests at `body` and finishes its turn.
void write_rest(Script& script, const Body& body);

}  // namespace arcstep
