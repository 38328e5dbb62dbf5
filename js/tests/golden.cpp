// The golden scene, as a WebAssembly module that is built as the package's own is.

#include "golden/golden_scene.hpp"

extern "C" std::uint64_t play_golden_scene(int simd) { return arcstep::test::play_golden_scene(simd != 0); }
