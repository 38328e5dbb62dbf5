#pragma once

// What the packer knows of WebAssembly's instructions. `operands` has to be right. A wrong effect on the stack only
// predicts less well, so rare instructions share the entry of their neighbours.

#include "predictor.hpp"

namespace arcstep::packer {

/// An opcode that follows the prefix 0xfc or 0xfd has that much added.
inline constexpr Word extended = 0x100, simd = 0x200;

enum Opcode : Word {
  op_end = 0x0b,
  op_local_get = 0x20,
  op_global_get = 0x23,
  op_prefix = 0xfc,
};

enum class Operands : Byte {
  none,
  block_type,
  index,
  two_indices,
  index_list,
  function,
  local,
  address,
  address_and_lane,
  integer,
  long_integer,
  bytes_4,
  bytes_8,
  bytes_16,
};

/// In one module, and in one function.
inline constexpr Word most_functions = 4096;
inline constexpr Word most_locals = 1024;

enum Type : Byte { nothing, varies, v128 = 0x7b, f64, f32, i64, i32 };

/// Describes the opcodes from the entry before it up to `last`.
struct Instructions {
  std::uint16_t last;
  Operands operands;
  Byte taken;
  Type result;
};

/// After a jump, nothing is left on the stack.
inline constexpr Byte everything = 255;

inline constexpr Instructions instructions[] = {
    {0x01, Operands::none, everything, nothing},            // unreachable
    {0x03, Operands::block_type, 0, nothing},               // block, loop
    {0x04, Operands::block_type, 1, nothing},               // if
    {0x05, Operands::none, everything, nothing},            // else
    {0x0b, Operands::none, 0, nothing},                     // end
    {0x0c, Operands::index, everything, nothing},           // br
    {0x0d, Operands::index, 1, nothing},                    // br_if
    {0x0e, Operands::index_list, everything, nothing},      // br_table
    {0x0f, Operands::none, everything, nothing},            // return
    {0x10, Operands::function, 0, varies},                  // call
    {0x11, Operands::two_indices, everything, nothing},     // call_indirect
    {0x1a, Operands::none, 1, nothing},                     // drop
    {0x1b, Operands::none, 3, varies},                      // select
    {0x20, Operands::local, 0, varies},                     // local.get
    {0x21, Operands::local, 1, nothing},                    // local.set
    {0x22, Operands::local, 1, varies},                     // local.tee
    {0x23, Operands::index, 0, i32},                        // global.get
    {0x24, Operands::index, 1, nothing},                    // global.set
    {0x28, Operands::address, 1, i32},                      // Loads
    {0x29, Operands::address, 1, i64},                      //
    {0x2b, Operands::address, 1, f64},                      //
    {0x35, Operands::address, 1, i32},                      //
    {0x3e, Operands::address, 2, nothing},                  // Stores
    {0x40, Operands::index, 0, i32},                        // memory.size, memory.grow
    {0x41, Operands::integer, 0, i32},                      // Constants
    {0x42, Operands::long_integer, 0, i64},                 //
    {0x43, Operands::bytes_4, 0, f32},                      //
    {0x44, Operands::bytes_8, 0, f64},                      //
    {0x45, Operands::none, 1, i32},                         // i32.eqz
    {0x66, Operands::none, 2, i32},                         // Comparisons
    {0x98, Operands::none, 2, varies},                      // Integer arithmetic
    {0x9f, Operands::none, 1, f64},                         // f64.abs to f64.sqrt
    {0xa6, Operands::none, 2, f64},                         // f64.add to f64.copysign
    {0xab, Operands::none, 1, i32},                         // Conversions
    {0xb1, Operands::none, 1, i64},                         //
    {0xff, Operands::none, 1, f64},                         //
    {extended + 0x09, Operands::none, 1, i32},              // Saturating conversions
    {extended + 0x0a, Operands::two_indices, 3, nothing},   // memory.copy
    {extended + 0x0b, Operands::index, 3, nothing},         // memory.fill
    {simd + 0x0a, Operands::address, 1, v128},              // Loads
    {simd + 0x0b, Operands::address, 2, nothing},           // v128.store
    {simd + 0x0c, Operands::bytes_16, 0, v128},             // v128.const
    {simd + 0x0d, Operands::bytes_16, 2, v128},             // i8x16.shuffle
    {simd + 0x14, Operands::none, 1, v128},                 // Splats
    {simd + 0x22, Operands::index, 1, f64},                 // Lanes
    {simd + 0x53, Operands::none, 2, v128},                 // Comparisons and logic
    {simd + 0x5b, Operands::address_and_lane, 2, nothing},  // Loads and stores of one lane
    {simd + 0x5d, Operands::address, 1, v128},              // Loads of the first lane
    {UINT16_MAX, Operands::none, 2, v128},                  // Arithmetic
};

inline const Instructions& instruction(Word opcode) {
  const Instructions* found = instructions;
  while (found->last < opcode) ++found;
  return *found;
}

/// The most frequent opcodes, in order, which take the fewest symbols.
inline constexpr Byte common_opcodes[] = {
    0x20, 0x41, 0x22, 0x6a, 0x21, 0x0b, 0x10, 0xfd, 0x28, 0x2b, 0xa2, 0x44, 0x36, 0x04, 0xa0,
    0x6b, 0x39, 0x0d, 0x02, 0x37, 0x1b, 0x0c, 0x45, 0x42, 0xa1, 0x1a, 0x2d, 0x3a, 0x24, 0x29,
};

/// Its place in that list, or the list's length.
constexpr Word rank_of(Word opcode) {
  Word rank = 0;
  while (rank < std::size(common_opcodes) && common_opcodes[rank] != opcode) ++rank;
  return rank;
}

}  // namespace arcstep::packer
