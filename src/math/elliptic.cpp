#include "math/elliptic.hpp"

namespace arcstep {

Elliptic::Elliptic(double modulus, double complement) {
  complement = math::max(complement, 1e-8);  // Nearer to 1 than this, k^2 rounds to 1.
  for (std::size_t step = 0; step < descent_.size() && modulus > 1e-9; ++step) {
    complements_[step] = complement;
    modulus = math::square(modulus / (1 + complement));
    complement = 2 * math::sqrt(complement) / (1 + complement);
    descent_[step] = modulus;
    period_ *= 1 + modulus;
  }
}

// Gauss's transformation, run downward.
double Elliptic::phase_of(double sn, double cn) const {
  double dn = math::sqrt(cn * cn + math::square(complements_[0] * sn));
  for (std::size_t step = 0; step < descent_.size() && descent_[step] > 0; ++step) {
    const double complement = complements_[step];
    sn = (1 + complement) * sn / (1 + dn);
    dn = math::sqrt(2 * (complement + dn) / ((1 + complement) * (1 + dn)));
    cn = cn * (1 + descent_[step] * sn * sn) / dn;
  }
  return math::atan2(sn, cn) / tau;
}

}  // namespace arcstep
