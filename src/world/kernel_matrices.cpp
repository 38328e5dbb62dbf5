#include <cstring>

#include "world/bulk.hpp"

namespace arcstep {

// In this form the matrix scales with the square of the quaternion's length, so it is zero for an empty slot.
void Bulk::write_matrices(std::size_t first, std::size_t count, float* matrices) const {
  for (std::size_t slot = first; slot < first + count; ++slot, matrices += 16) {
    const auto [x, y, z, w] = rotations_[slot];
    const Float3 at = positions_[slot];
    const float xx = x * x, yy = y * y, zz = z * z, ww = w * w;
    const float xy = 2 * x * y, xz = 2 * x * z, yz = 2 * y * z, wx = 2 * w * x, wy = 2 * w * y, wz = 2 * w * z;
    const std::array<float, 16> matrix{(ww + xx) - (yy + zz),
                                       xy + wz,
                                       xz - wy,
                                       0,  //
                                       xy - wz,
                                       (ww + yy) - (xx + zz),
                                       yz + wx,
                                       0,  //
                                       xz + wy,
                                       yz - wx,
                                       (ww + zz) - (xx + yy),
                                       0,  //
                                       at.x,
                                       at.y,
                                       at.z,
                                       1};
    std::memcpy(matrices, matrix.data(), sizeof(matrix));
  }
}

}  // namespace arcstep
