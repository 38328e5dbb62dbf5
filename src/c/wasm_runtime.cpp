// What the WebAssembly module has in place of parts of the C and C++ runtimes. With these it imports nothing.

#include <wasm_simd128.h>

#include <cstdlib>
#include <cstring>

_LIBCPP_BEGIN_NAMESPACE_STD
void __libcpp_verbose_abort(const char*, ...) { __builtin_trap(); }
_LIBCPP_END_NAMESPACE_STD

extern "C" {

void abort_message(const char*, ...) { __builtin_trap(); }

// The module is never unloaded, so its statics need no destructors.
int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }

// Nearly every copy is of a small struct. For those, `memory.copy` costs a call out of WebAssembly, and the C
// library's loops are both larger and slower than these.

void* memcpy(void* to, const void* from, std::size_t count) {
  auto* out = static_cast<char*>(to);
  const auto* in = static_cast<const char*>(from);
  std::size_t i = 0;
  for (; i + 16 <= count; i += 16) wasm_v128_store(out + i, wasm_v128_load(in + i));
  for (; i + 4 <= count; i += 4) wasm_v128_store32_lane(out + i, wasm_v128_load32_zero(in + i), 0);
  for (; i < count; ++i) out[i] = in[i];
  return to;
}

void* memmove(void* to, const void* from, std::size_t count) {
  if (to <= from) return memcpy(to, from, count);
  auto* out = static_cast<char*>(to);
  const auto* in = static_cast<const char*>(from);
  for (; count >= 16; count -= 16) wasm_v128_store(out + count - 16, wasm_v128_load(in + count - 16));
  for (; count > 0; --count) out[count - 1] = in[count - 1];
  return to;
}

void* memset(void* to, int value, std::size_t count) {
  auto* out = static_cast<char*>(to);
  std::size_t i = 0;
  for (; i + 16 <= count; i += 16) wasm_v128_store(out + i, wasm_i8x16_splat(static_cast<char>(value)));
  for (; i < count; ++i) out[i] = static_cast<char>(value);
  return to;
}

}  // extern "C"
