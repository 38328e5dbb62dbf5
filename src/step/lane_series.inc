// Short series for any lane type; see math/lane_math.inc.

/// (exp(x) - 1) / x. Twelve terms serve for sizes up to `short_exponent`, and eight up to 0.04.
template <std::size_t Terms = 12, class Lane>
ARCSTEP_INLINE Lane mean_growth(Lane x) {
  constexpr auto terms = inverse_factorials<Terms>(1, 1);
  return polynomial(x, terms);
}

/// With q = x^2, these are cosh(x) - 1 and sinh(x) / x. With q = -x^2, they are cos(x) - 1 and sin(x) / x.
/// Three terms serve for sizes of q up to 0.001, six up to 0.2, and ten up to 2.5.
template <std::size_t Terms, class Lane = double>
struct EvenSeries {
  Lane cos_less_one_over_q, cos_less_one, sin_over_x;

  ARCSTEP_INLINE explicit EvenSeries(Lane q) {
    static constexpr auto terms = side_by_side(inverse_factorials<Terms>(2, 2), inverse_factorials<Terms>(3, 2));
    auto [cosine, sine] = polynomials(q, terms);
    cos_less_one_over_q = cosine;
    cos_less_one = q * cosine;
    sin_over_x = 1.0 + q * sine;
  }
};
