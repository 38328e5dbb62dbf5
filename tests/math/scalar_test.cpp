#include "math/scalar.hpp"

#include "math/roots.hpp"
#include "support/expect.hpp"
#include "support/random.hpp"

namespace arcstep::test {
namespace {

/// The error in units of the last place, against the C library's `long double`.
double ulps(double got, long double wanted) {
  const double size = std::fabs(static_cast<double>(wanted));
  return static_cast<double>(std::fabs(got - wanted) / (std::nextafter(size, unlimited) - size));
}

class Accuracy : public testing::Test {
 protected:
  void SetUp() override {
    if (std::numeric_limits<long double>::digits < 64) GTEST_SKIP() << "long double is no reference here";
  }
  Random random{1};
};

TEST_F(Accuracy, SineAndCosineAreWithinTwoUlp) {
  for (int i = 0; i < 300'000; ++i) {
    const double reach = std::pow(10, random.between(-3, 6));
    double angle = random.between(-reach, reach);
    if (i % 3 == 0) angle = static_cast<double>(std::round(angle / 2) * std::acos(0.0L));  // Next to a zero.
    const auto [sin, cos] = math::sin_cos(angle);
    ASSERT_LE(ulps(sin, std::sin(static_cast<long double>(angle))), 2) << angle;
    ASSERT_LE(ulps(cos, std::cos(static_cast<long double>(angle))), 2) << angle;
  }
}

TEST_F(Accuracy, HalfAnglesAreRightUpToTheirSign) {
  for (int i = 0; i < 100'000; ++i) {
    const double turns = random.between(-1, 1) * std::pow(10, random.between(-9, 1));
    const long double half = turns * std::acos(-1.0L);
    const double sign = std::cos(half) < 0 ? -1 : 1;
    const auto [sin, cos] = scalar::half_angle_up_to_sign(turns);
    ASSERT_NEAR(sign * sin, static_cast<double>(std::sin(half)), 5e-16 * math::min(1, 4 * math::abs(turns))) << turns;
    ASSERT_NEAR(sign * cos, static_cast<double>(std::cos(half)), 5e-16) << turns;
  }
}

TEST_F(Accuracy, Atan2IsWithinTwoUlp) {
  for (int i = 0; i < 300'000; ++i) {
    const double y = random.between(-1, 1) * (i % 2 == 0 ? 1 : std::pow(10, random.between(-9, 9)));
    const double x = random.between(-1, 1);
    ASSERT_LE(ulps(math::atan2(y, x), std::atan2(static_cast<long double>(y), x)), 2) << y << ' ' << x;
  }
}

TEST_F(Accuracy, Atan2AndLogHoldAtEverySize) {
  for (int i = 0; i < 100'000; ++i) {
    const int exponent = random.one_in(8) ? 1023 : random.below(2090) - 1066;
    const double y = std::ldexp(random.between(-2, 2), exponent);
    const double x = std::ldexp(random.between(-2, 2), exponent);
    if (y == 0) continue;
    ASSERT_LE(ulps(math::atan2(y, x), std::atan2(static_cast<long double>(y), x)), 2) << y << ' ' << x;
    ASSERT_LE(ulps(math::log(std::fabs(y)), std::log(std::fabs(static_cast<long double>(y)))), 2) << y;
  }
}

TEST_F(Accuracy, ExpAndLogAreWithinTwoUlp) {
  for (int i = 0; i < 300'000; ++i) {
    const double x = i % 2 == 0 ? random.between(-708, 709) : random.between(-1, 1);
    const double power = std::exp(x);
    ASSERT_LE(ulps(math::exp(x), std::exp(static_cast<long double>(x))), 2) << x;
    ASSERT_LE(ulps(math::log(power), std::log(static_cast<long double>(power))), 2) << power;
    ASSERT_LE(ulps(math::expm1(x / 4000), std::expm1(static_cast<long double>(x / 4000))), 2) << x;
  }
}

TEST(Scalar, EdgesHaveDefinedAnswers) {
  EXPECT_EQ(math::atan2(0, 0), 0);
  EXPECT_EQ(math::atan2(-0.0, -1), pi);
  EXPECT_EQ(math::atan2(1, 0), pi / 2);
  EXPECT_EQ(math::atan2(1, -unlimited), pi);
  EXPECT_EQ(math::log(1), 0);
  EXPECT_EQ(math::exp(-1e300), 0);
  EXPECT_EQ(math::exp(0), 1);
  EXPECT_EQ(math::acos(1.0000001), 0);
  EXPECT_LE(math::abs(math::sin(1e300)), 1);
  EXPECT_EQ(math::wrap(-pi), pi);
  EXPECT_NEAR(math::wrap(1000 * tau + 1), 1, 1e-12);
}

TEST(Scalar, RootsAreFoundToTheLastDigits) {
  const auto falling = [](double x) { return 2 - x * x * x * x * x; };
  EXPECT_NEAR(find_root(falling, 0, falling(0), 100, falling(100)), std::pow(2, 0.2), 1e-14);
}

}  // namespace
}  // namespace arcstep::test
