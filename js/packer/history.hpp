#pragma once

// What the code so far says about the next instruction.

#include <algorithm>

#include "instructions.hpp"

namespace arcstep::packer {

/// Each clue is a number or a hash. Some are series, the latest first: `ops + 2` stands for the last three opcodes.
/// An instruction's shape is its opcode and operand, but a local counts only by its type and the opcode that set it.
enum Clue : Byte {
  no_clue,
  opcode,                ///< Of the instruction whose operand comes next.
  function,              ///< The index of the function that it is in.
  ops,                   ///< The last 1 to 6 opcodes; outside code, the last bytes.
  shapes = ops + 6,      ///< Those of the last 1 to 4 instructions.
  types = shapes + 4,    ///< Those of the top 1 to 3 values on the stack.
  below = types + 3,     ///< The shape of the instruction that made the value below the top one.
  depth,                 ///< Of the stack.
  block,                 ///< The shape of the instruction that opened the innermost block.
  nesting,               ///< The number of open blocks.
  label,                 ///< The last index that was an operand, such as a branch's.
  locals,                ///< Each of the last 3 locals that were used, with no repeats.
  origins = locals + 3,  ///< Their shapes.
  usage = origins + 3,   ///< The opcodes that have followed the last local.
  offset,                ///< The number that last followed it.
  fresh,                 ///< The first local that has not been used.
  numbers,               ///< Each of the last 2 offsets and 32-bit constants.
  frame = numbers + 2,   ///< The size of the function's stack frame.
  callee,                ///< The function that was last called.
  clue_count,
};

using Clues = std::array<Word, clue_count>;

/// An array whose indices wrap. Entries that then collide only predict less well.
template <class T, Word Size>
struct Ring {
  T& operator[](Word index) { return items[index % Size]; }
  std::array<T, Size> items;
};

/// A function's type.
struct Signature {
  Word count;
  Ring<Type, 16> parameters;
  Type result;
};

/// It starts as zeros.
class History {
 public:
  Clues clues;

  void begin_function() {
    ++clues[function];
    clues[fresh] = clues[depth] = 0;
    clues[nesting] = 1;
  }

  void declare_local(Type type) { locals_[clues[fresh]++] = {type, type, 0, 0}; }

  /// Whether the function's last `end` has gone by.
  [[nodiscard]] bool function_ended() const { return clues[nesting] == 0; }

  void note_byte(Word byte) { extend(ops, 6, byte); }

  /// `called` is read only after a call.
  void note(Word op, const Instructions& kind, Word operand, const Signature& called) {
    Value made{kind.result == varies ? top(1).type : kind.result, hash(op << 20, operand)};
    Word taken = kind.taken;
    Local& last = locals_[clues[locals]];
    if (after_local_) last.usage = (last.usage << 8 | op) & 0xffff;
    after_local_ = kind.operands == Operands::local;

    if (kind.operands == Operands::local) {
      const Local& used = note_local(op, operand);
      made = {kind.result == varies ? used.type : nothing, hash(op, used.shape)};
    } else if (kind.operands == Operands::address || kind.operands == Operands::integer) {
      note_number(last.offset = operand);
    } else if (kind.operands == Operands::function) {
      clues[callee] = operand;
      taken = called.count;
      made.type = called.result;
    } else if (kind.operands == Operands::index) {
      clues[label] = operand;
    } else if (kind.operands == Operands::block_type) {
      blocks_[++clues[nesting]] = made.shape;
    } else if (op == op_end) {
      made.shape = blocks_[clues[nesting]--];
    }
    clues[depth] -= std::min(taken, clues[depth]);
    if (made.type != nothing) stack_[++clues[depth]] = made;

    extend(ops, 6, op);
    extend(shapes, 4, made.shape);
    look_around();
  }

 private:
  struct Value {
    Type type;
    Word shape;
  };

  struct Local {
    Type type;
    Word shape, usage, offset;
  };

  /// The stack starts at 1, and under it is nothing.
  const Value& top(Word down) { return stack_[clues[depth] - std::min(down, clues[depth])]; }

  /// Puts `latest` at the front of a series of ever longer hashes.
  void extend(Word series, Word length, Word latest) {
    while (--length > 0) clues[series + length] = hash(clues[series + length - 1], latest << 8 ^ latest);
    clues[series] = latest;
  }

  const Local& note_local(Word op, Word index) {
    Local& local = locals_[index];
    if (op != op_local_get) {
      local.shape = hash(local.type << 16, clues[ops]);
      local.usage = 0;
    }
    Word moved = index;
    for (Word i = 0; i < 3 && (i == 0 || moved != index); ++i) std::swap(moved, clues[locals + i]);
    return local;
  }

  void note_number(Word number) {
    if (clues[ops] == op_global_get) clues[frame] = number;
    clues[numbers + 1] = clues[numbers];
    clues[numbers] = number;
  }

  void look_around() {
    for (Word i = 0, stacked = 0; i < 3; ++i) {
      clues[types + i] = stacked = stacked << 8 | top(i).type;
      clues[origins + i] = locals_[clues[locals + i]].shape;
    }
    clues[below] = top(1).shape;
    clues[usage] = locals_[clues[locals]].usage;
    clues[offset] = locals_[clues[locals]].offset;
    clues[block] = blocks_[clues[nesting]];
  }

  bool after_local_;
  Ring<Word, 64> blocks_;
  Ring<Value, 64> stack_;
  Ring<Local, 128> locals_;
};

}  // namespace arcstep::packer
