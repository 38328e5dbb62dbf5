#pragma once

#include <vector>

#include "scene_map.hpp"

namespace arcstep::cli {

/// A stand-in for an actor. It faces +Z, has Y up and stands on the origin.
struct StandIn {
  std::vector<Triangle> body;  ///< In the actor's colour.
  std::vector<Triangle> trim;  ///< Dark parts, which make its facing plain.
};

[[nodiscard]] StandIn figure_model();
[[nodiscard]] StandIn car_model();
[[nodiscard]] StandIn camera_model();

/// Adds the twelve triangles of a box.
void add_box(std::vector<Triangle>& triangles, const Box& box);

}  // namespace arcstep::cli
