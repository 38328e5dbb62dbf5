#pragma once

// OMPL's shortest routes for a car with a turning radius of 1. Its headers are slow to compile, so only
// ompl_routes.cpp sees them.

namespace arcstep::test {

struct PlanPose {
  double ahead = 0, side = 0, heading = 0;
};

double ompl_dubins_length(const PlanPose& from, const PlanPose& to);
double ompl_reeds_shepp_length(const PlanPose& from, const PlanPose& to);

}  // namespace arcstep::test
