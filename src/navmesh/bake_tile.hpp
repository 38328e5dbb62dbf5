#pragma once

#include <Recast.h>

#include <array>

#include "navmesh/detour.hpp"

namespace arcstep::navmesh {

/// A triangle of the level, in Detour's space.
struct Face {
  std::array<StoredPoint, 3> corners{};
  bool walkable = false;
};

/// What all the tiles of one bake share.
struct BakePlan {
  /// Cells along a tile's side. With more, Recast runs out of height samples on rolling ground.
  static constexpr int tile_cells = 48;

  const BakeOptions& options;
  Vec3 low{}, high{};  ///< The level's bounds, in Detour's space.
  int radius_cells = 0, height_cells = 0, climb_cells = 0;

  /// How many cells of its neighbours a tile must see, to keep its distance from their walls.
  [[nodiscard]] int border_cells() const { return radius_cells + 3; }
  [[nodiscard]] double tile_size() const { return tile_cells * options.cell_size; }
};

/// Bakes one tile from the faces that touch it or its border. It has no bytes if nothing in it can be walked on.
[[nodiscard]] Result<TileData> bake_tile(const BakePlan& plan, int column, int row, std::span<const Face* const> faces);

}  // namespace arcstep::navmesh
