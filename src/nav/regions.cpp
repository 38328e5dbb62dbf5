#include "nav/regions.hpp"

#include <algorithm>
#include <numeric>

namespace arcstep::nav {
namespace {

/// Disjoint sets, in which every member's parent comes before it.
class Sets {
 public:
  explicit Sets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0U); }

  void join(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// Each member's set, numbered from 0 up to `count`.
  std::vector<std::uint32_t> numbered(std::uint32_t& count) && {
    count = 0;
    for (std::uint32_t i = 0; i < parents_.size(); ++i)
      parents_[i] = parents_[i] == i ? count++ : parents_[parents_[i]];
    return std::move(parents_);
  }

 private:
  std::uint32_t root(std::uint32_t i) {
    while (parents_[i] != i) i = parents_[i] = parents_[parents_[i]];
    return i;
  }

  std::vector<std::uint32_t> parents_;
};

constexpr Word run_starts(Word bits) { return bits & ~(bits << 1); }

/// Calls `join` with the ends of enough steps, from a tile's nodes to the next row, to connect all that they do.
template <class Join>
void steps_down(const Lattice& lattice, Node corner, Join join) {
  const Bits& open = lattice.open.rows;
  const int across = corner.x / tile_side;
  for (int y = corner.y; y < corner.y + tile_side; ++y) {
    for (Word both = run_starts(open.word_at(across, y) & open.word_at(across, y + 1)); both != 0; both &= both - 1) {
      const Node node{corner.x + std::countr_zero(both), y};
      join(node, node + Node{0, 1});
    }
    for (Word ends = lattice.squeezes.rows.word_at(across, y); ends != 0; ends &= ends - 1) {
      const Node node{corner.x + std::countr_zero(ends), y};
      for (const Node step : {Node{-1, 1}, Node{1, 1}}) {
        if (lattice.can_step(node, step)) join(node, node + step);
      }
    }
  }
}

}  // namespace

Regions::Regions(const Lattice& lattice)
    : across_(lattice.open.rows.words_across()),
      down_(lattice.open.columns.words_across()),
      tiles_(static_cast<std::size_t>(across_) * static_cast<std::size_t>(down_)) {}

void Regions::touch(Node tile) {
  if (tile.x >= across_ || tile.y >= down_) return;
  tiles_[tile_of(tile * tile_side)].changed = true;
  // Links are kept by the upper tile, or the left one of two side by side.
  for (int y = std::max(tile.y - 1, 0); y <= tile.y; ++y) {
    for (int x = std::max(tile.x - 1, 0); x <= std::min(tile.x + 1, across_ - 1); ++x) {
      const Node corner = Node{x, y} * tile_side;
      if (!tiles_[tile_of(corner)].relink) touched_.push_back(corner);
      tiles_[tile_of(corner)].relink = true;
    }
  }
}

void Regions::update(const Lattice& lattice) {
  bool same = true;
  for (const Node corner : touched_) {
    Tile& tile = tiles_[tile_of(corner)];
    const std::uint32_t patches = tile.patches;
    if (tile.changed) find_patches(lattice, corner);
    same = same && patches == tile.patches;
  }
  for (const Node corner : touched_) {
    Tile& tile = tiles_[tile_of(corner)];
    std::vector<Link> links = find_links(lattice, corner);
    same = same && links == tile.links;
    tile.links = std::move(links);
    tile.changed = tile.relink = false;
  }
  touched_.clear();
  if (!same) join_patches();
}

std::uint32_t Regions::run_of(const Lattice& lattice, Node node) const {
  const Word starts = run_starts(lattice.open.rows.word_at(node.x / tile_side, node.y));
  const int begun = std::popcount(starts << (63 - node.x % tile_side));
  return tiles_[tile_of(node)].first_run[static_cast<std::size_t>(node.y % tile_side)] +
         static_cast<std::uint32_t>(begun - 1);
}

void Regions::find_patches(const Lattice& lattice, Node corner) {
  Tile& tile = tiles_[tile_of(corner)];
  std::size_t runs = 0;
  int y = corner.y;
  for (std::uint16_t& first : tile.first_run) {
    first = static_cast<std::uint16_t>(runs);
    runs += static_cast<std::size_t>(std::popcount(run_starts(lattice.open.rows.word_at(corner.x / tile_side, y++))));
  }
  Sets sets(runs);
  steps_down(lattice, corner, [&](Node a, Node b) {
    if (tile_of(a) == tile_of(b)) sets.join(run_of(lattice, a), run_of(lattice, b));
  });
  const std::vector<std::uint32_t> patches = std::move(sets).numbered(tile.patches);
  tile.patch_of_run = std::vector<std::uint16_t>(runs);
  for (std::size_t i = 0; i < runs; ++i) tile.patch_of_run[i] = static_cast<std::uint16_t>(patches[i]);
}

std::vector<Regions::Link> Regions::find_links(const Lattice& lattice, Node corner) const {
  std::vector<Link> links;
  const auto add = [&](Node a, Node b) {
    if (tile_of(a) == tile_of(b)) return;
    const Link link{tile_of(b), patch_of(lattice, a), patch_of(lattice, b)};
    if (std::ranges::find(links, link) == links.end()) links.push_back(link);
  };
  steps_down(lattice, corner, add);
  const Bits& columns = lattice.open.columns;
  const int last = corner.x + tile_side - 1;
  Word both = run_starts(columns.word_at(corner.y / tile_side, last) & columns.word_at(corner.y / tile_side, last + 1));
  for (; both != 0; both &= both - 1) {
    const int y = corner.y + std::countr_zero(both);
    add({last, y}, {last + 1, y});
  }
  return links;
}

void Regions::join_patches() {
  std::uint32_t count = 0;
  for (Tile& tile : tiles_) {
    tile.first_patch = count;
    count += tile.patches;
  }
  Sets sets(count);
  for (const Tile& tile : tiles_) {
    for (const Link& link : tile.links) {
      sets.join(tile.first_patch + link.patch, tiles_[link.other_tile].first_patch + link.other_patch);
    }
  }
  regions_ = std::move(sets).numbered(count);
}

std::size_t Regions::memory_used() const {
  std::size_t bytes = regions_.capacity() * sizeof(std::uint32_t) + touched_.capacity() * sizeof(Node);
  for (const Tile& tile : tiles_) {
    bytes += sizeof tile + tile.patch_of_run.capacity() * sizeof(std::uint16_t) + tile.links.capacity() * sizeof(Link);
  }
  return bytes;
}

}  // namespace arcstep::nav
