#pragma once

#include <arcstep/moves.hpp>
#include <memory>
#include <optional>

namespace arcstep {

/// One move, planned in full: a pose for any instant. It gives the same bits as the same move started
/// at time 0 in a `World`. A motion never changes, and copies share its data.
class Motion {
 public:
  /// Plans `move` for an actor that starts as `actor` says. `Chase`, `Damp`, `Spring`, `Navigate` and
  /// `LookAt` need a `World`.
  [[nodiscard]] static Result<Motion> plan(const ActorOptions& actor, const Move& move, const MoveOptions& options = {},
                                           Up up = Up::y);

  /// The pose `time` seconds in. Before 0, and for NaN, it is the first pose. From `duration()` on it
  /// rests on the goal, where the body finishes its turn.
  [[nodiscard]] Pose at(double time) const;

  /// Seconds until it arrives; `unlimited` if it never does.
  [[nodiscard]] double duration() const;

  /// The distance that it covers until then; `unlimited` if that has no end.
  [[nodiscard]] double length() const;

 private:
  struct Timeline;
  explicit Motion(std::shared_ptr<const Timeline> timeline);
  std::shared_ptr<const Timeline> timeline_;
};

/// Give at most one of the first three. With none, `height` is 1.
struct JumpOptions {
  std::optional<double> height{};        ///< Apex above the higher end, in units; zero or more.
  std::optional<double> seconds{};       ///< Time in the air; more than zero.
  std::optional<double> launch_speed{};  ///< Takes the lower of its two arcs, or is unreachable.
  double gravity = 9.81;                 ///< Units per second squared; more than zero.
  Up up = Up::y;
};

/// A parabola from `from` to `to`, facing the way that it goes.
[[nodiscard]] Result<Motion> jump(Vec3 from, Vec3 to, const JumpOptions& options = {});

/// What a platformer's jump needs, as `Launch::velocity` upward and as the actor's `gravity`.
struct JumpTuning {
  double launch_speed = 0;
  double gravity = 0;
};

/// The launch speed and gravity that reach `height` after `seconds_to_apex`. Both are more than zero.
[[nodiscard]] Result<JumpTuning> tune_jump(double height, double seconds_to_apex);

}  // namespace arcstep
