#pragma once
#include "math/vector.hpp"
namespace arcstep::navmesh {
struct Vec2 {
  double x = 0, y = 0;
};
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 lerp(Vec2 a, Vec2 b, double t) { return a + (b - a) * t; }
inline double norm(Vec2 a) { return math::sqrt(dot(a, a)); }
inline Vec2 unit(Vec2 a) {
  const double n = norm(a);
  return n > 1e-150 ? a * (1 / n) : Vec2{};
}
inline Vec2 nearest_on_segment(Vec2 p, Vec2 a, Vec2 b) {
  const double n = dot(b - a, b - a);
  return n > 0 ? lerp(a, b, math::clamp(dot(p - a, b - a) / n, 0, 1)) : a;
}
}  // namespace arcstep::navmesh
