// The WebAssembly module with which the build packs the large one.

#include "walk.hpp"

namespace arcstep::packer {
namespace {

/// A range encoder.
struct Encoder {
  const Byte* next;
  Byte* packed;  ///< What is written so far is the start of the range, as one long number.
  Word range{};

  struct Local {
    Word number;  ///< By first use.
    Type type;
  };
  std::array<Local, most_locals> locals{};
  Word used_locals{};

  [[nodiscard]] Byte peek(Word ahead) const { return next[ahead]; }

  Word code(const Chances& chances, Word symbol) {
    for (; range < least_range; range <<= 8) *packed++ = 0;
    const Word unit = range / certain;
    std::uint64_t carry = 0;
    for (Word below = 0; below < symbol; ++below) carry += std::uint64_t{unit} * chances[below];
    for (Byte* digit = packed; carry != 0; carry >>= 8) {
      carry += *--digit;
      *digit = static_cast<Byte>(carry);
    }
    range = unit * chances[symbol];
    return symbol;
  }

  void pass(Word /*byte*/) { ++next; }

  [[nodiscard]] Word peek_number(bool is_signed) const {
    std::uint64_t value = 0;
    std::uint64_t scale = 1;
    const Byte* byte = next;
    for (bool more = true; more; scale *= 128) {
      value += *byte % 128 * scale;
      more = *byte++ >= 128;
    }
    return static_cast<Word>(is_signed && 2 * value >= scale ? value - scale : value);
  }

  void pass_number(Word /*number*/) { take_number(); }

  Word take_number() {
    const Word number = peek_number(false);
    while (*next++ >= 128) continue;
    return number;
  }

  /// Returns where the part that begins with a size should end.
  const Byte* open() {
    const Word size = take_number();
    return next + size;
  }

  /// The walk has lost its way if the compiler used something that instructions.hpp does not describe.
  void close(const Byte* end) const { require(next == end); }

  static void require(bool holds) {
    if (!holds) __builtin_trap();
  }

  void open_locals(Word parameters) {
    Word count = 0;
    for (; count < parameters; ++count) locals.at(count) = {count, nothing};
    for (Word groups = take_number(); groups > 0; --groups) {
      const Word end = count + take_number();
      for (const auto type = static_cast<Type>(*next++); count < end; ++count) locals.at(count) = {UINT32_MAX, type};
    }
    used_locals = parameters;
  }

  [[nodiscard]] Word peek_local() const { return std::min(locals[peek_number(false)].number, used_locals); }
  [[nodiscard]] Type peek_local_type() const { return locals[peek_number(false)].type; }
  void declare_local(Type /*type*/) { locals[peek_number(false)].number = used_locals++; }
  static void close_locals(const Byte* /*end*/) {}
};

Walk<Encoder> walk;

}  // namespace

/// Returns where the packed bytes end. `module` is followed by a zero. An instance packs once.
extern "C" Byte* convert(const Byte* module, Byte* packed) {
  return walk.module({.next = module, .packed = packed, .range = 1}).packed;
}

}  // namespace arcstep::packer
