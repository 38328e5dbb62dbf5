#include "ompl_routes.hpp"

#include <ompl/base/spaces/DubinsStateSpace.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>

namespace arcstep::test {
namespace {

/// A space and its two states, made once so that a call pays for the planning alone.
template <class Space>
class Planner {
 public:
  Planner() = default;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner() {
    space_.freeState(from_);
    space_.freeState(to_);
  }

  double length(const PlanPose& from, const PlanPose& to) {
    set(from_, from);
    set(to_, to);
    return space_.distance(from_, to_);
  }

 private:
  static void set(ompl::base::State* state, const PlanPose& pose) {
    auto* planar = state->as<ompl::base::SE2StateSpace::StateType>();
    planar->setXY(pose.ahead, pose.side);
    planar->setYaw(pose.heading);
  }

  Space space_;
  ompl::base::State* from_ = space_.allocState();
  ompl::base::State* to_ = space_.allocState();
};

}  // namespace

double ompl_dubins_length(const PlanPose& from, const PlanPose& to) {
  static Planner<ompl::base::DubinsStateSpace> planner;
  return planner.length(from, to);
}

double ompl_reeds_shepp_length(const PlanPose& from, const PlanPose& to) {
  static Planner<ompl::base::ReedsSheppStateSpace> planner;
  return planner.length(from, to);
}

}  // namespace arcstep::test
