#pragma once

#include "math/scalar.hpp"

namespace arcstep {

/// Jacobi's elliptic functions.
template <class Lane>
struct Jacobi {
  Lane sn, cn, dn;
};

/// The moduli of Landen's descent, each about the square of the one before. Eight steps bring any
/// modulus that a double can tell from 1 down to where sn and cn are sine and cosine.
template <class Lane>
using Descent = std::array<Lane, 8>;

namespace scalar {
#include "math/lane_elliptic.inc"
}  // namespace scalar

/// The elliptic functions of one modulus, with their argument measured in whole periods.
class Elliptic {
 public:
  /// Takes the modulus k and its complement, the root of 1 - k^2, so that neither loses digits.
  Elliptic(double modulus, double complement);

  [[nodiscard]] const Descent<double>& descent() const { return descent_; }
  /// The period 4K of the usual argument.
  [[nodiscard]] double period() const { return period_; }
  /// The argument, from -1/2 to 1/2 of a period, that has this sn and cn.
  [[nodiscard]] double phase_of(double sn, double cn) const;

 private:
  Descent<double> descent_{};
  Descent<double> complements_{};  ///< Of the modulus before each step.
  double period_ = tau;
};

}  // namespace arcstep
