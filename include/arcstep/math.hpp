#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

namespace arcstep {

inline constexpr double pi = 3.141592653589793;

/// The value of a limit that does not apply, and the duration of a move with no end.
inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The largest size of a coordinate, length, speed or rate that a call accepts.
inline constexpr double max_coordinate = 1e9;

/// An angle given in degrees, as the radians that every call takes. `degrees(180)` is `pi`.
[[nodiscard]] double degrees(double angle);

/// An angle in radians, as degrees.
[[nodiscard]] double to_degrees(double radians);

/// Any type with members `x`, `y`, `z` and `w`, such as `glm::quat`.
template <class T>
concept QuatLike = requires(T q) { q.x + q.y + q.z + q.w; };

/// Any type with members `x`, `y` and `z` and no `w`, such as `glm::vec3`.
template <class T>
concept VectorLike = !QuatLike<T> && requires(T v) { v.x + v.y + v.z; };

/// A point or a direction. Converts from and to your own vector type.
struct Vec3 {
  double x = 0, y = 0, z = 0;

  constexpr Vec3() = default;
  constexpr Vec3(double x_value, double y_value, double z_value) : x(x_value), y(y_value), z(z_value) {}

  template <VectorLike T>
  constexpr Vec3(const T& v) : Vec3(static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)) {}

  template <VectorLike T>
  constexpr operator T() const {
    T v{};
    using Number = std::remove_reference_t<decltype(v.x)>;
    v.x = static_cast<Number>(x);
    v.y = static_cast<Number>(y);
    v.z = static_cast<Number>(z);
    return v;
  }

  // Each is a single rounding, so a caller's compiler flags cannot change what the library computes.
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Vec3 operator*(Vec3 v, double k) { return {v.x * k, v.y * k, v.z * k}; }
  friend constexpr Vec3 operator*(double k, Vec3 v) { return v * k; }
  friend constexpr bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
};

/// A rotation, as a unit quaternion. Converts from and to your own type, by member name.
struct Quat {
  double x = 0, y = 0, z = 0, w = 1;

  constexpr Quat() = default;
  constexpr Quat(double x_value, double y_value, double z_value, double w_value)
      : x(x_value), y(y_value), z(z_value), w(w_value) {}

  template <QuatLike T>
  constexpr Quat(const T& q)
      : Quat(static_cast<double>(q.x), static_cast<double>(q.y), static_cast<double>(q.z), static_cast<double>(q.w)) {}

  template <QuatLike T>
  constexpr operator T() const {
    T q{};
    using Number = std::remove_reference_t<decltype(q.x)>;
    q.x = static_cast<Number>(x);
    q.y = static_cast<Number>(y);
    q.z = static_cast<Number>(z);
    q.w = static_cast<Number>(w);
    return q;
  }

  friend constexpr bool operator==(Quat a, Quat b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }
};

/// Which axis points up. Space is right-handed.
enum class Up : std::uint8_t {
  y,  ///< Heading 0 is +Z, and a quarter turn is +X.
  z,  ///< Heading 0 is +X, and a quarter turn is +Y.
};

/// The axis along which a model faces in its own file. It cannot be the up axis.
enum class Forward : std::uint8_t {
  standard,  ///< The axis of heading 0.
  plus_x,
  minus_x,
  plus_y,
  minus_y,
  plus_z,
  minus_z,
};

/// Where something is, which way it faces, and how it moves.
struct Pose {
  Vec3 position{};
  Quat rotation{};     ///< For the model: it takes the model's forward axis to the way that it faces.
  Vec3 velocity{};     ///< Units per second.
  double heading = 0;  ///< Radians about the up axis, above -pi and up to pi.
};

[[nodiscard]] double length(Vec3 v);
[[nodiscard]] double distance(Vec3 a, Vec3 b);

/// `v` turned by `rotation`.
[[nodiscard]] Vec3 rotate(Quat rotation, Vec3 v);

/// The same angle, above -pi and up to pi.
[[nodiscard]] double wrap_angle(double angle);

/// The heading of `direction` seen from above; 0 when it is zero or upright.
[[nodiscard]] double heading_of(Vec3 direction, Up up = Up::y);

/// The level unit vector that has this heading.
[[nodiscard]] Vec3 heading_direction(double heading, Up up = Up::y);

/// The upright rotation that points a model's `forward` axis along `heading`.
/// A `forward` along the up axis counts as `Forward::standard`.
[[nodiscard]] Quat heading_rotation(double heading, Up up = Up::y, Forward forward = Forward::standard);

}  // namespace arcstep
