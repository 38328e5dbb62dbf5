#include "step/series.hpp"

#include "frames.hpp"
#include "step/numbers.hpp"

namespace arcstep::test {
namespace {

TEST(Series, KeepTheirDigitsOverTheRangeThatTheyState) {
  Random random(18);
  for (int i = 0; i < 10'000; ++i) {
    const double x = random.between(-short_exponent, short_exponent);
    ASSERT_NEAR(mean_growth(x), std::expm1(x) / x, 1e-15);
    ASSERT_NEAR(1 - math::abs(x) * decay_bend(math::abs(x)), std::expm1(-math::abs(x)) / -math::abs(x), 1e-15);
    const double tiny = random.between(-0.04, 0.04);
    ASSERT_NEAR(mean_growth<8>(tiny), std::expm1(tiny) / tiny, 1e-15);
    const double least = std::sqrt(random.between(0, 0.001));
    ASSERT_NEAR(EvenSeries<3>(least * least).cos_less_one, std::cosh(least) - 1, 1e-15);
    ASSERT_NEAR(EvenSeries<3>(least * least).sin_over_x, std::sinh(least) / least, 1e-15);
    const double small = std::sqrt(random.between(0, 0.2));
    ASSERT_NEAR(EvenSeries<6>(small * small).cos_less_one, std::cosh(small) - 1, 1e-15);
    ASSERT_NEAR(EvenSeries<6>(small * small).sin_over_x, std::sinh(small) / small, 1e-15);
    const double large = std::sqrt(random.between(0, 2.5));
    ASSERT_NEAR(EvenSeries<10>(-large * large).cos_less_one, std::cos(large) - 1, 1e-15);
    ASSERT_NEAR(EvenSeries<10>(-large * large).sin_over_x, std::sin(large) / large, 1e-15);
  }
}

TEST(Numbers, TestsOfBitsAgreeWithComparisons) {
  for (const double size :
       {0.0, 5e-324, 0x1p-129, 0x1p-128, 1.0, pi, 0x1.fp127, 0x1p128, 1.7e308, unlimited, double{NAN}}) {
    for (const double x : {size, -size}) {
      EXPECT_EQ(is_finite(x), std::isfinite(x)) << x;
      EXPECT_EQ(is_ordinary(x), x >= 0x1p-128 && x < 0x1p128) << x;
      EXPECT_EQ(math::is_smaller(x, pi), size < pi) << x;
      EXPECT_EQ(is_zero({0, x, 0}), x == 0) << x;
    }
  }
}

TEST(Headings, TheFormsWithoutBranchesGiveTheSameBits) {
  Random random(19);
  for (int i = 0; i < 10'000; ++i) {
    const double angle = random.one_in(4) ? pi / 2 * (random.below(21) - 10) : random.between(-12, 12);
    ASSERT_EQ(wrap_heading(angle), math::wrap(angle));
    ASSERT_EQ(heading_sin_cos(angle).sin, math::sin(angle));
    ASSERT_EQ(heading_sin_cos(angle).cos, math::cos(angle));
  }
}

}  // namespace
}  // namespace arcstep::test
