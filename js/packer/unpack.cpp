// A tiny WebAssembly module of its own, which unpacks the large one. It reads only what pack.cpp wrote in the same
// build, and so checks nothing.

#include "walk.hpp"

namespace arcstep::packer {
namespace {

/// LEB128 may be longer than it needs to be, so a number can be filled in afterward.
constexpr int blank_bytes = 3;

[[gnu::noinline]] void fill_blank(Byte* blank, Word number) {
  for (int i = 1; i <= blank_bytes; ++i, number >>= 7) *blank++ = i < blank_bytes ? number | 128 : number;
}

std::array<Type, most_locals> local_types;

/// A range decoder, which writes the module.
struct Decoder {
  const Byte* packed;
  Byte* next;
  Word range, position, local_count;

  Word code(const Chances& chances, Word /*known*/) {
    for (; range < least_range; range <<= 8) position = position << 8 | *packed++;
    const Word unit = range / certain;
    Word symbol = 0;
    for (; position >= (range = unit * chances[symbol]); ++symbol) position -= range;
    return symbol;
  }

  static void require(bool /*holds*/) {}
  static Byte peek(Word /*ahead*/) { return 1; }
  static Word peek_number(bool /*is_signed*/) { return 0; }
  static Word peek_local() { return 0; }
  static Type peek_local_type() { return i32; }

  void pass(Word byte) { *next++ = byte; }

  /// In signed LEB128, which is also right for an unsigned number below 2^31.
  [[gnu::noinline]] void pass_number(Word number) {
    auto rest = static_cast<std::int32_t>(number);
    for (; rest < -64 || rest >= 64; rest >>= 7) pass(rest | 128);
    pass(rest & 127);
  }

  Byte* open() { return next += blank_bytes; }
  void close(Byte* opened) const { fill_blank(opened - blank_bytes, next - opened); }

  void open_locals(Word /*parameters*/) { local_count = 0; }
  void declare_local(Type type) { local_types[local_count++] = type; }

  /// Moves a function's code along, to declare its locals before it.
  void close_locals(Byte* code) {
    const Word room = blank_bytes + 2 * local_count;
    for (Byte* byte = next; byte-- != code;) byte[room] = *byte;
    next += room;
    fill_blank(code, local_count);
    for (Word i = 0; i < local_count; ++i) {
      code[blank_bytes + 2 * i] = 1;
      code[blank_bytes + 2 * i + 1] = local_types[i];
    }
  }
};

Walk<Decoder> walk;

}  // namespace

/// Returns where the module ends, before the zero that ended the walk. An instance unpacks once.
extern "C" Byte* convert(const Byte* packed, Byte* module) {
  return walk.module({.packed = packed, .next = module, .range = 1, .position = 0, .local_count = 0}).next - 1;
}

}  // namespace arcstep::packer
