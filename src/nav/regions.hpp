#pragma once

#include "nav/lattice.hpp"

namespace arcstep::nav {

/// Which nodes of a lattice can reach each other. Each tile numbers its own patches and lists those of its
/// neighbours that they touch, so a change looks again at a few tiles and then only joins patches.
class Regions {
 public:
  Regions() = default;
  explicit Regions(const Lattice& lattice);

  /// Notes that the nodes of a tile changed, if there is such a tile.
  void touch(Node tile);
  void update(const Lattice& lattice);

  /// The same number for two open nodes exactly if there is a way between them.
  [[nodiscard]] std::uint32_t of(const Lattice& lattice, Node node) const {
    return regions_[tiles_[tile_of(node)].first_patch + patch_of(lattice, node)];
  }

  [[nodiscard]] std::size_t memory_used() const;

 private:
  struct Link {
    std::uint32_t other_tile;
    std::uint16_t patch, other_patch;
    friend bool operator==(Link, Link) = default;
  };

  struct Tile {
    std::array<std::uint16_t, tile_side> first_run{};  ///< Of each row.
    std::vector<std::uint16_t> patch_of_run;
    std::vector<Link> links;
    std::uint32_t patches = 0;
    std::uint32_t first_patch = 0;
    bool changed = false;
    bool relink = false;
  };

  [[nodiscard]] std::uint32_t tile_of(Node n) const {
    return static_cast<std::uint32_t>(n.y / tile_side * across_ + n.x / tile_side);
  }
  [[nodiscard]] std::uint32_t run_of(const Lattice& lattice, Node node) const;
  [[nodiscard]] std::uint16_t patch_of(const Lattice& lattice, Node node) const {
    return tiles_[tile_of(node)].patch_of_run[run_of(lattice, node)];
  }

  void find_patches(const Lattice& lattice, Node corner);
  [[nodiscard]] std::vector<Link> find_links(const Lattice& lattice, Node corner) const;
  void join_patches();

  int across_ = 0;
  int down_ = 0;
  std::vector<Tile> tiles_;
  std::vector<Node> touched_;           ///< The low corners of the tiles to link again.
  std::vector<std::uint32_t> regions_;  ///< For each patch of each tile.
};

}  // namespace arcstep::nav
