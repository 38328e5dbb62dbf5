// What is drawn inside the plan and the side view.

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "ground.hpp"
#include "palette.hpp"
#include "picture.hpp"

namespace arcstep::cli {
namespace {

constexpr std::uint32_t wall_colour = 0x475569;

/// From the lowest floor to the highest.
constexpr std::array<std::uint32_t, 8> floor_colours = {0xf1f5f9, 0xe8eef4, 0xdfe6ee, 0xd6dee8,
                                                        0xcdd6e2, 0xc3cedb, 0xbac6d5, 0xb0bdce};

/// Triangles of one colour. It leaves out those that are out of view, and those that would cover the same pixels.
class Layer {
 public:
  void add(const View& view, const Triangle& triangle) {
    std::array<Pixel, 3> p = {view.pixel(triangle[0]), view.pixel(triangle[1]), view.pixel(triangle[2])};
    const auto [left, right] = std::minmax({p[0].x, p[1].x, p[2].x});
    const auto [top, bottom] = std::minmax({p[0].y, p[1].y, p[2].y});
    if (right < 0 || left > view.x.pixels || bottom < 0 || top > view.y.pixels) return;
    if (right - left < 4 && bottom - top < 4) {
      // Specks are gathered on a lattice, so that the file's size has a bound.
      const Pixel at{2 * std::floor((left + right) / 4), 2 * std::floor((top + bottom) / 4)};
      if (seen_.insert({at.x, at.y, at.x, at.y}).second) outline_.box(at, {at.x + 2, at.y + 2});
      return;
    }
    const double turn = (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
    if (turn == 0 && !seen_.insert({left, top, right, bottom}).second) return;
    // Shapes of one path that wind opposite ways would cancel where they overlap.
    if (turn < 0) std::swap(p[1], p[2]);
    outline_.polygon(p);
  }

  void draw(Svg& svg, std::uint32_t colour, double edge) const {
    svg.path(outline_, fill(colour) + ' ' + stroke(colour, edge));
  }

 private:
  Outline outline_;
  std::set<std::array<double, 4>> seen_;
};

void draw_floors(Svg& svg, const View& view, const std::vector<Triangle>& floor, Ground ground) {
  const auto height = [&](const Triangle& triangle) { return ground.height(triangle[0] + triangle[1] + triangle[2]); };
  Range heights;
  for (const Triangle& triangle : floor) heights.include(height(triangle));
  std::array<Layer, floor_colours.size()> layers;
  for (const Triangle& triangle : floor) {
    const double part = heights.size() > 0 ? (height(triangle) - heights.low) / heights.size() : 0;
    layers[static_cast<std::size_t>(std::lround(part * (layers.size() - 1)))].add(view, triangle);
  }
  for (std::size_t i = 0; i < layers.size(); ++i) layers[i].draw(svg, floor_colours[i], 0.7);
}

void draw_walls(Svg& svg, const View& view, const MapShape& map, Ground ground) {
  Layer walls;
  for (const Triangle& triangle : map.steep) {
    const Vec3 normal = cross_product(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const bool ceiling = ground.height(normal) < -0.1 * length(normal);
    if (!ceiling) walls.add(view, triangle);
  }
  walls.draw(svg, wall_colour, 1.2);

  Outline blocks;
  const auto clipped = [&](Vec3 corner) {
    const Pixel at = view.pixel(corner);
    return Pixel{std::clamp(at.x, 0.0, view.x.pixels), std::clamp(at.y, 0.0, view.y.pixels)};
  };
  for (const Box& block : map.blocks) {
    const Pixel low = clipped(block.low);
    const Pixel high = clipped(block.high);
    if (low.x != high.x && low.y != high.y) blocks.box(low, high);
  }
  svg.path(blocks, fill(wall_colour));
}

void draw_from_the_side(Svg& svg, const View& view, const MapShape& map) {
  Layer walls;
  for (const Triangle& triangle : map.steep) walls.add(view, triangle);
  walls.draw(svg, floor_colours[1], 0.7);
  Layer floors;
  for (const Triangle& triangle : map.floor) floors.add(view, triangle);
  floors.draw(svg, floor_colours.back(), 1.5);
}

void draw_rods(Svg& svg, const View& view, const Track& track, std::uint32_t colour) {
  Outline rods;
  Outline pivots;
  for (std::size_t i = 0; i < track.rods.size(); ++i) {
    const Rod& rod = track.rods[i];
    rods.line(view.pixel(rod.pivot), view.pixel(rod.end));
    if (i == 0 || rod.pivot != track.rods[i - 1].pivot) pivots.circle(view.pixel(rod.pivot), 2.5);
  }
  svg.path(rods, stroke(colour, 0.7) + R"( opacity=".35")");
  svg.path(pivots, fill(wall_colour));
}

void draw_trail(Svg& svg, const View& view, const Track& track, std::uint32_t colour) {
  std::vector<Pixel> points;
  points.reserve(track.positions.size());
  for (const Vec3 position : track.positions) points.push_back(view.pixel(position));
  Outline trail;
  Outline jumps;
  std::size_t start = 0;
  for (const std::size_t jump : track.jumps) {
    trail.line(std::span(points).subspan(start, jump - start));
    jumps.line(points[jump - 1], points[jump]);
    start = jump;
  }
  trail.line(std::span(points).subspan(start));
  svg.path(trail, R"(class="trail" )" + stroke(colour, 1.8));
  svg.path(jumps, stroke(colour, 1.2) + R"( stroke-dasharray="1 4")");
}

/// An arrowhead for each mark, or a dot where the actor faces the viewer.
void draw_marks(Svg& svg, const View& view, const Track& track, std::uint32_t colour) {
  Outline start;
  start.circle(view.pixel(track.positions.front()), 7.5);
  svg.path(start, R"(fill="#fff" )" + stroke(colour, 1.2));

  Outline marks;
  const Mark* drawn = nullptr;
  for (const Mark& mark : track.marks) {
    const bool same = drawn != nullptr && distance(mark.position, drawn->position) * std::abs(view.x.scale) < 1 &&
                      distance(mark.facing, drawn->facing) < 0.05;
    if (same) continue;
    drawn = &mark;
    const Pixel at = view.pixel(mark.position);
    const Pixel way{mark.facing.*view.right,
                    view.y.scale < 0 ? -(mark.facing.*view.vertical) : mark.facing.*view.vertical};
    const double size = std::hypot(way.x, way.y);
    if (size < 0.3) {
      marks.circle(at, 3);
      continue;
    }
    const auto corner = [&](double ahead, double aside) {
      return Pixel{at.x + (ahead * way.x - aside * way.y) / size, at.y + (ahead * way.y + aside * way.x) / size};
    };
    marks.polygon(std::array{corner(7, 0), corner(-4.5, -4.5), corner(-2, 0), corner(-4.5, 4.5)});
  }
  svg.path(marks, fill(colour) + ' ' + stroke(0xffffff, 0.6));
}

}  // namespace

void draw_map(Svg& svg, const View& view, const MapShape& map, Up up) {
  if (view.plan) {
    draw_floors(svg, view, map.floor, {up});
    draw_walls(svg, view, map, {up});
  } else {
    draw_from_the_side(svg, view, map);
  }
}

void draw_tracks(Svg& svg, const View& view, const std::vector<Track>& tracks) {
  for (const auto draw_part : {draw_rods, draw_trail, draw_marks}) {
    for (std::size_t i = 0; i < tracks.size(); ++i) draw_part(svg, view, tracks[i], colour_of(i));
  }
}

}  // namespace arcstep::cli
