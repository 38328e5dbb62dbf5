// Plays the golden scene with SIMD off, on each instruction set that this processor has, and on 1 to 4 threads.

#include <cinttypes>
#include <cstdio>
#include <string>

#include "golden/golden_scene.hpp"
#include "support/threads.hpp"

#ifndef HWY_COMPILE_ONLY_STATIC
#include <hwy/targets.h>
#endif

namespace {

bool check(const std::string& setup, std::uint64_t hash) {
  const bool same = hash == arcstep::test::golden_hash;
  std::printf("%-12s 0x%016" PRIx64 "%s\n", setup.c_str(), hash, same ? "" : "  is not the golden hash");
  return same;
}

}  // namespace

int main() {
  using namespace arcstep::test;
  bool all_same = check("SIMD off", play_golden_scene(false));
#ifndef HWY_COMPILE_ONLY_STATIC
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    all_same &= check(hwy::TargetName(target), play_golden_scene());
  }
  hwy::SetSupportedTargetsForTest(0);
#endif
  for (int threads = 1; threads <= 4; ++threads) {
    all_same &= check("threads: " + std::to_string(threads), play_golden_scene(true, on_threads(threads)));
  }
  return all_same ? 0 : 1;
}
