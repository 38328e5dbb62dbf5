// An arc is fixed by its chord, the side that it bows to, and the angle at which it leaves the chord,
// which is half the angle at its centre.

#include "path/builders.hpp"
#include "path/tolerance.hpp"

namespace arcstep {
namespace {

/// The first of `bulge`, up and the heading that has a part square to the chord.
Vec3 bow_side(Vec3 along, const std::optional<Vec3>& bulge, Up up, double heading) {
  for (const Vec3 wanted : {direction_of(bulge.value_or(Vec3{})), up_axis(up)}) {
    if (norm(cross(along, wanted)) > 1e-9) return square_to(along, wanted);
  }
  return square_to(along, heading_direction(heading, up));
}

SinCos<double> angle_of(double opposite, double adjacent) {
  const double size = math::sqrt(opposite * opposite + adjacent * adjacent);
  return {opposite / size, adjacent / size};
}

/// The angle between the arc and its chord. A sine and a cosine keep their digits near a full circle too.
Result<SinCos<double>> leaving_angle(Vec3 from, Vec3 to, const ArcShape& shape) {
  const double half = norm(to - from) / 2;
  if (shape.angle) return math::sin_cos(*shape.angle / 2);
  // The tangent of half of this angle is the height over half the chord.
  if (shape.height) return angle_of(2 * half * *shape.height, (half - *shape.height) * (half + *shape.height));
  if (shape.radius) {
    const double radius = *shape.radius;
    if (half > radius * (1 + 1e-9) + rounding_at(from)) {
      return refusal("radius", "must be at least half the distance between the arc's ends");
    }
    return angle_of(half, math::sqrt(math::max(0, (radius - half) * (radius + half))));
  }

  // By the inscribed angle theorem, it is the turn between the two chords that meet at any point of the arc.
  const Vec3 via = *shape.via;
  if (same_place(from, via) || same_place(via, to)) return SinCos<double>{0, 1};
  const double onward = dot(via - from, to - via);
  if (!collinear(from, via, to)) return angle_of(norm(cross(via - from, to - via)), onward);
  if (onward > 0) return SinCos<double>{0, 1};
  return refusal("via", "is in line with the arc's ends but not between them, so no circle passes through all three");
}

const char* shape_field(const ArcShape& shape) {
  if (shape.angle) return "angle";
  if (shape.height) return "height";
  return shape.radius ? "radius" : "via";
}

Path single_segment(const Segment& segment, Vec3 end) {
  Path path;
  PathData& data = PathData::rebuild(path, 1);
  data.add_smooth(segment);
  data.finish(end);
  return path;
}

}  // namespace

void check_shape(Check& check, const ArcShape& shape) {
  const bool any = shape.angle || shape.height || shape.radius || shape.via;
  check
      .one_of({shape.angle.has_value(), shape.height.has_value(), shape.radius.has_value(), shape.via.has_value()},
              any ? shape_field(shape) : "angle",
              any ? "cannot go with another shape: give one of angle, height, radius and via"
                  : "is missing: give one of angle, height, radius and via")
      .that(!shape.angle || (*shape.angle >= 0 && *shape.angle < tau), "angle",
            "must be from 0 to below a full turn (360 degrees)")
      .non_negative("height", shape.height)
      .positive("radius", shape.radius)
      .point("via", shape.via)
      .point("bulge", shape.bulge);
}

Result<Path> Path::arc(Vec3 from, Vec3 to, const ArcShape& shape, Up up, double heading) {
  Check check;
  check_shape(check.point("from", from).point("to", to).choice("up", up, Up::z).number("heading", heading), shape);
  if (!check.passed()) return check.error();

  const Segment chord = line_segment(from, to);
  if (same_place(from, to)) return single_segment({}, to);
  const Result<SinCos<double>> leaving = leaving_angle(from, to, shape);
  if (!leaving) return leaving.error();
  const auto [sin, cos] = *leaving;
  if (sin < 1e-30 && cos > 0) return single_segment(chord, to);

  const double length = chord.length * (math::atan2(sin, cos) / sin);
  if (!(length <= max_reach / 2)) return refusal(shape_field(shape), "makes an arc too near a full circle to measure");
  const Vec3 along = chord.tangent;
  const Vec3 side = shape.via ? square_to(along, *shape.via - from) : bow_side(along, shape.bulge, up, heading);
  return single_segment({.start = from,
                         .tangent = along * cos + side * sin,
                         .normal = along * sin - side * cos,
                         .curvature = 2 * sin / chord.length,
                         .length = length},
                        to);
}

}  // namespace arcstep
