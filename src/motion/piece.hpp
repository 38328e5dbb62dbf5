#pragma once

#include "motion/plan.hpp"

namespace arcstep {

/// What a plan does until its next step, in a form that points to nothing. It gives the bits that the plan would.
class Piece {
 public:
  /// Nothing for a swing, or for a body that is tilted or turns unevenly.
  [[nodiscard]] static std::optional<Piece> of(const Plan& plan) {
    if (plan.turn_mode() != TurnMode::steady || plan.pendulum() != nullptr) return std::nullopt;
    Piece piece;
    piece.curve_ = plan.curve();
    // Adding -0 changes nothing, not even the sign of a zero.
    if (plan.script.as<course::Line>() != nullptr) piece.curve_.climb = {-0.0, -0.0, -0.0};
    piece.leg_ = plan.leg();
    piece.turning_ = plan.turning();
    piece.aim_ = plan.aim();
    piece.settling_time_ = plan.settling_time();
    piece.lap_shift_ = plan.lap_shift();
    return piece;
  }

  [[nodiscard]] CurvePoint motion_at(double time) const {
    time -= lap_shift_;
    const CurvePoint point = curve_at(curve_, leg_.parameter_at(time));
    return {point.position, point.slope * leg_.speed_at(time)};
  }

  [[nodiscard]] double heading_at(double time) const {
    time = turning_.within(time - lap_shift_);
    return time >= settling_time_ ? aim_ : turning_.heading_at(time);
  }

 private:
  Curve curve_;
  Leg leg_;
  Turning turning_;
  double aim_ = 0, settling_time_ = 0, lap_shift_ = 0;
};

}  // namespace arcstep
