// What the C++ runtime would ask an operating system for. With these, the WebAssembly module imports nothing.

#include <cstdlib>
#include <new>

_LIBCPP_BEGIN_NAMESPACE_STD
void __libcpp_verbose_abort(const char*, ...) { __builtin_trap(); }
_LIBCPP_END_NAMESPACE_STD

extern "C" void abort_message(const char*, ...) { __builtin_trap(); }

// The module is never unloaded, so its statics need no destructors.
extern "C" int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }
