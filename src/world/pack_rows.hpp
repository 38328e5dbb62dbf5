#pragma once

// What the pack's kernel reads and writes. A tracker's numbers lie together, so that it joins and leaves in a cache
// line or two, and the kernel gathers them into lanes.

#include <arcstep/world.hpp>
#include <array>
#include <variant>

#include "math/curve.hpp"
#include "math/spokes.hpp"
#include "step/smoothing.hpp"
#include "world/tracking_steps.hpp"

namespace arcstep {

template <class Lane>
struct Runner {
  BasicMoving<Triple<Lane>> body;
  Lane distance;
};

/// A target's way through the frame.
template <class Lane>
struct Passage {
  Triple<Lane> from, to;
};

template <class Lane>
struct ChaseTerms {
  Lane speed;  ///< 0 for a chase that the kernel cannot do.
  Lane within;
  Lane climb;  ///< 1 if it flies, and otherwise 0.
};

template <class Lane>
struct Turner {
  Lane heading, aim, rate;
  Lane limit, model_offset;
};

/// A few rows. Beyond `count`, up to a whole vector, they point to spare ones.
struct Run {
  static constexpr std::size_t most = 32;
  template <class T>
  using Each = std::array<T, most>;

  std::size_t count = 0;
  Each<std::uint32_t> slots;
  Each<Runner<double>*> runners;
};

template <template <class> class Terms>
struct MovingRun : Run {
  Each<const Triple<double>*> offsets;
  Each<const Passage<double>*> passages;
  Each<const Terms<double>*> terms;
  Each<float> done;  ///< The kernel sets it to 0 for a row that it has left as it was.
};

struct TurningRun : Run {
  Each<Turner<double>*> turners;
  Each<const Spoke<double>*> spokes;  ///< Near each one's velocity.
};

struct PackFrame {
  double seconds = 0;
  Up up = Up::y;
  Vec3 origin{};
  Float3* positions = nullptr;
  Float4* rotations = nullptr;
};

using AnyRun = std::variant<MovingRun<DampTerms>*, MovingRun<SpringTerms>*, MovingRun<ChaseTerms>*, TurningRun*>;

/// Steps the rows and writes their output, with the widest vectors that the processor has.
void step_with_simd(const PackFrame& frame, AnyRun run);

}  // namespace arcstep
