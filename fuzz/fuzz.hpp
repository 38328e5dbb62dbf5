#pragma once

// What the fuzz targets share. Each defines `fuzz`, which libFuzzer calls with every input that it makes up.

#include <arcstep/path.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <span>
#include <string_view>

namespace arcstep::fuzz {

void fuzz(std::string_view input);

/// Stops the run if a promise is broken. libFuzzer then saves the input.
inline void require(bool holds, const char* promise, std::source_location place = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: broken promise: %s\n", place.file_name(), place.line(), promise);
  std::abort();
}

inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
inline std::span<const std::byte> bytes_of(std::string_view input) { return std::as_bytes(std::span(input)); }

inline bool is_finite(Vec3 v) { return std::isfinite(v.x + v.y + v.z); }
inline bool is_finite(Quat q) { return std::isfinite(q.x + q.y + q.z + q.w); }

/// For a `Pose` or an `arcstep_pose`.
void require_finite(const auto& pose, std::source_location place = std::source_location::current()) {
  const auto& q = pose.rotation;
  require(is_finite(Vec3(pose.position)) && is_finite(Vec3(pose.velocity)) && is_finite(Quat{q.x, q.y, q.z, q.w}) &&
              std::isfinite(pose.heading),
          "a pose is finite", place);
}

}  // namespace arcstep::fuzz
