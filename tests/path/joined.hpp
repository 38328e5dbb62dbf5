#pragma once

#include "path/path_data.hpp"
#include "support/expect.hpp"

namespace arcstep::test {

/// Whether each segment ends where the next begins, and the last one on the path's end.
inline testing::AssertionResult joined(const Path& path, double tolerance = 1e-9) {
  const std::span<const Segment> segments = path.segments();
  if (Status ok = check_segments(segments); !ok) return testing::AssertionFailure() << ok.error().message();
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Vec3 end = curve_at(curve_of(segments[i]), segments[i].length).position;
    auto met = near(end, i + 1 < segments.size() ? segments[i + 1].start : path.end(), tolerance);
    if (!met) return met << " after segment " << i << " of " << segments.size();
  }
  return testing::AssertionSuccess();
}

}  // namespace arcstep::test
