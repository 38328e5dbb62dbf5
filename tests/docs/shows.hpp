#pragma once

#include <vector>

#include "support/expect.hpp"

namespace arcstep::test {

/// Whether a value is the one that the manual gives to three decimals.
inline testing::AssertionResult shows(Vec3 value, const std::vector<double>& given) {
  return near(value, {given.at(0), given.at(1), given.at(2)}, 1e-3);
}
inline testing::AssertionResult shows(double value, const std::vector<double>& given) {
  return near({value, 0, 0}, {given.at(0), 0, 0}, 5e-4);
}

}  // namespace arcstep::test
