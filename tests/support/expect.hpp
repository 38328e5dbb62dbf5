#pragma once

#include <gtest/gtest.h>

#include <arcstep/math.hpp>
#include <arcstep/result.hpp>
#include <ostream>
#include <string_view>

namespace arcstep {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
  return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}
inline std::ostream& operator<<(std::ostream& out, Quat q) {
  return out << '(' << q.x << ", " << q.y << ", " << q.z << ", " << q.w << ')';
}

namespace test {

inline testing::AssertionResult near(Vec3 got, Vec3 wanted, double tolerance = 1e-9) {
  if (distance(got, wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got << " is " << distance(got, wanted) << " from " << wanted;
}

/// Whether a `Result` or a `Status` is an error that names `field`.
template <class Outcome>
testing::AssertionResult refused(const Outcome& outcome, std::string_view field) {
  if (outcome) return testing::AssertionFailure() << "it was accepted";
  if (outcome.error().field == field) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the error is: " << outcome.error().message();
}

}  // namespace test
}  // namespace arcstep
