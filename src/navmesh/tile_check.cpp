// Detour trusts every count and index in a tile, so a tile from a file is checked here first.

#include <algorithm>
#include <array>

#include "math/check.hpp"
#include "navmesh/detour.hpp"

namespace arcstep::navmesh {
namespace {

using StoredTriangle = std::array<unsigned char, 4>;  ///< Three corners, and flags for the edges.

/// The arrays of a tile, in the order in which they are stored.
struct TileArrays {
  std::span<const StoredPoint> vertices;
  std::span<const dtPoly> polygons;
  std::span<const dtLink> links;  ///< Detour fills these in anew.
  std::span<const dtPolyDetail> details;
  std::span<const StoredPoint> detail_vertices;
  std::span<const StoredTriangle> detail_triangles;
  std::span<const dtBVNode> tree;
  std::span<const dtOffMeshConnection> connections;
};

/// Finds the arrays, and says whether they fit in the tile. Every element is a multiple of 4 bytes, so none is padded.
bool lay_out(const TileData& tile, TileArrays& arrays) {
  auto rest = std::span(tile.bytes.get(), static_cast<std::size_t>(tile.size)).subspan(sizeof(dtMeshHeader));
  const auto cut = [&]<class T>(std::span<const T>& array, int count) {
    static_assert(sizeof(T) % 4 == 0);
    if (count < 0 || std::cmp_greater(count, rest.size() / sizeof(T))) return false;
    array = {reinterpret_cast<const T*>(rest.data()), static_cast<std::size_t>(count)};
    rest = rest.subspan(array.size_bytes());
    return true;
  };
  const dtMeshHeader& header = tile.header();
  return cut(arrays.vertices, header.vertCount) && cut(arrays.polygons, header.polyCount) &&
         cut(arrays.links, header.maxLinkCount) && cut(arrays.details, header.detailMeshCount) &&
         cut(arrays.detail_vertices, header.detailVertCount) && cut(arrays.detail_triangles, header.detailTriCount) &&
         cut(arrays.tree, header.bvNodeCount) && cut(arrays.connections, header.offMeshConCount) && rest.empty();
}

bool sound_point(const float* p) { return in_range(Vec3{p[0], p[1], p[2]}); }
bool sound_size(float size) { return size >= 0 && in_range(size); }

bool sound_header(const dtMeshHeader& h) {
  constexpr int farthest = 1 << 30;  // Detour adds 1 to a tile's place.
  const auto placed = [](int place) { return -farthest < place && place < farthest; };
  return placed(h.x) && placed(h.y) && h.layer >= 0 && h.layer <= UINT8_MAX && sound_point(h.bmin) &&
         sound_point(h.bmax) && h.bmin[0] <= h.bmax[0] && h.bmin[1] <= h.bmax[1] && h.bmin[2] <= h.bmax[2] &&
         sound_size(h.walkableHeight) && sound_size(h.walkableRadius) && sound_size(h.walkableClimb) &&
         sound_size(h.bvQuantFactor);
}

/// Whether ground is in its tile. Recast's own can overhang by a cell or so; a damaged number lands far off.
bool in_tile(const StoredPoint& p, const dtMeshHeader& h) {
  const float slack = 0.25F * (h.bmax[0] - h.bmin[0] + h.bmax[2] - h.bmin[2]) + h.walkableHeight;
  const auto within = [&](std::size_t axis) {
    return p[axis] >= h.bmin[axis] - slack && p[axis] <= h.bmax[axis] + slack;
  };
  return within(0) && within(1) && within(2);
}

const char* ground_fault(const dtPoly& polygon, const dtMeshHeader& header, const TileArrays& arrays) {
  if (polygon.getType() != DT_POLYTYPE_GROUND) return "has a polygon of the wrong type";
  if (polygon.vertCount < 3 || polygon.vertCount > DT_VERTS_PER_POLYGON) return "has a polygon of an impossible size";
  for (int i = 0; i < polygon.vertCount; ++i) {
    if (polygon.verts[i] >= arrays.vertices.size()) return "has a polygon whose vertex does not exist";
    if (!in_tile(arrays.vertices[polygon.verts[i]], header)) return "has a vertex outside its bounds";
    const int neighbor = polygon.neis[i];
    const bool exists = (neighbor & DT_EXT_LINK) != 0 ? neighbor < DT_EXT_LINK + 8 : neighbor <= header.offMeshBase;
    if (!exists) return "has a polygon whose neighbour does not exist";
  }
  return nullptr;
}

bool sound_detail(const dtPoly& polygon, const dtPolyDetail& detail, const TileArrays& arrays, bool needs_outline) {
  if (std::uint64_t{detail.vertBase} + detail.vertCount > arrays.detail_vertices.size()) return false;
  if (std::uint64_t{detail.triBase} + detail.triCount > arrays.detail_triangles.size()) return false;
  constexpr int outline_edges = 0b01'01'01;
  bool has_outline = false;
  for (const StoredTriangle& triangle : arrays.detail_triangles.subspan(detail.triBase, detail.triCount)) {
    if (std::max({triangle[0], triangle[1], triangle[2]}) >= polygon.vertCount + detail.vertCount) return false;
    has_outline = has_outline || (triangle[3] & outline_edges) != 0;
  }
  return has_outline || !needs_outline;
}

/// A leaf holds a polygon's index. Any other node holds minus the number of nodes that it covers.
bool sound_tree(std::span<const dtBVNode> tree, int ground_polygons) {
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].i >= ground_polygons || std::cmp_greater(-std::int64_t{tree[i].i}, tree.size() - i)) return false;
  }
  return true;
}

/// Each connection has a polygon of two vertices, after those of the ground.
bool sound_connections(const TileArrays& arrays, std::size_t ground_polygons) {
  const auto sound_polygon = [&](const dtPoly& polygon) {
    return polygon.getType() == DT_POLYTYPE_OFFMESH_CONNECTION && polygon.vertCount == 2 &&
           std::max(polygon.verts[0], polygon.verts[1]) < arrays.vertices.size() &&
           (polygon.neis[0] | polygon.neis[1]) == 0;
  };
  const auto sound_connection = [&](const dtOffMeshConnection& c) {
    return c.poly >= ground_polygons && c.poly < arrays.polygons.size() && sound_point(c.pos) &&
           sound_point(c.pos + 3) && sound_size(c.rad);
  };
  return std::ranges::all_of(arrays.polygons.subspan(ground_polygons), sound_polygon) &&
         std::ranges::all_of(arrays.connections, sound_connection);
}

}  // namespace

const char* tile_fault(const TileData& tile, bool linked_off_mesh) {
  const dtMeshHeader& header = tile.header();
  if (header.magic != DT_NAVMESH_MAGIC) return "is not a Detour tile";
  if (header.version != DT_NAVMESH_VERSION) return "is from another version of Detour";
  if (!sound_header(header)) return "has no valid place or size";

  TileArrays arrays;
  if (!lay_out(tile, arrays)) return "has counts that do not match its size";
  const std::size_t ground = arrays.details.size();
  if (ground == 0 || arrays.links.empty() || header.offMeshBase != header.detailMeshCount ||
      arrays.polygons.size() != ground + arrays.connections.size() || arrays.polygons.size() >= DT_EXT_LINK) {
    return "has counts that do not match each other";
  }

  if (!std::ranges::all_of(arrays.vertices, [](const StoredPoint& p) { return sound_point(p.data()); })) {
    return "has a vertex that is not a finite number";
  }
  if (!std::ranges::all_of(arrays.detail_vertices, [&](const StoredPoint& p) { return in_tile(p, header); })) {
    return "has height detail outside its bounds";
  }
  for (std::size_t i = 0; i < ground; ++i) {
    if (const char* fault = ground_fault(arrays.polygons[i], header, arrays)) return fault;
    if (!sound_detail(arrays.polygons[i], arrays.details[i], arrays, linked_off_mesh)) return "has bad height detail";
  }
  if (!sound_tree(arrays.tree, header.offMeshBase)) return "has a bad bounding volume tree";
  return sound_connections(arrays, ground) ? nullptr : "has a bad off-mesh connection";
}

}  // namespace arcstep::navmesh
