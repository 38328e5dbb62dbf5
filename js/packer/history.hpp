#pragma once

// What the code so far says about the next instruction.

#include <algorithm>

#include "instructions.hpp"

namespace arcstep::packer {

/// Each clue is a number or a hash. Some are series, the latest first: `ops + 2` stands for the last three opcodes.
enum Clue : Byte {
  no_clue,
  opcode,                ///< Of the instruction whose operand comes next.
  function,              ///< The index of the function that it is in.
  ops,                   ///< The last 1 to 6 opcodes; outside code, the last bytes.
  exact = ops + 6,       ///< The last 1 to 4 instructions, with their operands.
  shapes = exact + 4,    ///< The same, but a local counts only by its type and the opcode that gave it its value.
  types = shapes + 4,    ///< Those of the top 1 to 3 values on the stack.
  sources = types + 3,   ///< The shape of the instruction that made the top value, and that of the one below.
  depth = sources + 2,   ///< Of the stack.
  block,                 ///< The instruction that opened the innermost block.
  nesting,               ///< The number of open blocks.
  label,                 ///< The last index that was an operand, such as a branch's.
  locals,                ///< Each of the last 3 locals that were used, with no repeats.
  origins = locals + 3,  ///< Their shapes.
  usage = origins + 3,   ///< The opcodes that have followed the last local.
  successor,             ///< The local that came after the last one, the time before.
  offset,                ///< The number that came after it.
  assigned,              ///< The local that was last set.
  unread,                ///< The last one that was set and has not been read since.
  fresh,                 ///< The first that has not been used.
  numbers,               ///< Each of the last 2 offsets and 32-bit constants.
  stride = numbers + 2,  ///< The next of those, if two series take turns and move in step, as they do in a copy.
  frame,                 ///< The size of the function's stack frame.
  callee,                ///< The function that was last called.
  echoes,                ///< What followed the last instruction, 3 instructions and 4 shapes, the time before.
  clue_count = echoes + 3,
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
    clues[fresh] = 0;
    clues[nesting] = 1;
    scope_ = {};
  }

  void declare_local(Type type) {
    Local& local = scope_.locals[clues[fresh]++];
    local.shape = local.type = type;
  }

  /// Whether the function's last `end` has gone by.
  [[nodiscard]] bool function_ended() const { return clues[nesting] == 0; }

  void note_byte(Word byte) { extend(ops, 6, byte); }

  /// `called` is read only after a call.
  void note(Word op, const Instructions& kind, Word operand, const Signature& called) {
    const Word whole = hash(op << 20, operand);
    Value made{kind.result == varies ? top(1).type : kind.result, whole};
    Word taken = kind.taken;
    Local& last = scope_.locals[clues[locals]];
    if (scope_.after_local) last.usage = (last.usage << 8 | op) & 0xffff;
    scope_.after_local = kind.operands == Operands::local;

    if (kind.operands == Operands::local) {
      last.successor = operand;
      const Local& used = note_local(op, operand);
      made = {kind.result == varies ? used.type : nothing, hash(op, used.shape)};
    } else if (kind.operands == Operands::address || kind.operands == Operands::integer) {
      last.offset = operand;
      note_number(operand);
    } else if (kind.operands == Operands::function) {
      clues[callee] = operand;
      taken = called.count;
      made.type = called.result;
    } else if (kind.operands == Operands::index) {
      clues[label] = operand;
    } else if (op >= op_block && op <= op_if) {
      scope_.blocks[++clues[nesting]] = whole;
    } else if (op == op_end) {
      made.shape = scope_.blocks[clues[nesting]--];
    }
    clues[depth] -= std::min(taken, clues[depth]);
    if (made.type != nothing) scope_.stack[++clues[depth]] = made;

    for (Word i = 0; i < 3; ++i) echo(i) = whole;
    extend(ops, 6, op);
    extend(exact, 4, whole);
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
    Word shape, usage, successor, offset;
    Word unread_before;  ///< What `unread` was when it was set.
  };

  const Value& top(Word below) { return scope_.stack[clues[depth] - std::min(below, clues[depth])]; }

  Word& echo(Word i) {
    constexpr Byte after[] = {exact, exact + 2, shapes + 3};
    return echoes_[clues[after[i]] + i];
  }

  /// Puts `latest` at the front of a series of ever longer hashes.
  void extend(Word series, Word length, Word latest) {
    while (--length > 0) clues[series + length] = hash(clues[series + length - 1], latest << 8 ^ latest);
    clues[series] = latest;
  }

  const Local& note_local(Word op, Word index) {
    Local& local = scope_.locals[index];
    if (op != op_local_get) {
      local.shape = hash(local.type << 16, clues[ops]);
      local.usage = 0;
      local.unread_before = clues[unread];
      clues[assigned] = clues[unread] = index;
    } else if (index == clues[unread]) {
      clues[unread] = local.unread_before;
    }
    Word moved = index;
    for (Word i = 0; i < 3 && (i == 0 || moved != index); ++i) std::swap(moved, clues[locals + i]);
    return local;
  }

  void note_number(Word number) {
    if (clues[ops] == op_global_get) clues[frame] = number;
    clues[stride] = clues[numbers] + number - clues[numbers + 1];
    clues[numbers + 1] = clues[numbers];
    clues[numbers] = number;
  }

  void look_around() {
    Word stacked = 0;
    for (Word i = 0; i < 3; ++i) {
      clues[types + i] = stacked = stacked << 8 | top(i).type;
      if (i < 2) clues[sources + i] = top(i).shape;
      clues[origins + i] = scope_.locals[clues[locals + i]].shape;
      clues[echoes + i] = echo(i);
    }
    const Local& last = scope_.locals[clues[locals]];
    clues[usage] = last.usage;
    clues[successor] = last.successor;
    clues[offset] = last.offset;
    clues[block] = scope_.blocks[clues[nesting]];
  }

  struct {
    bool after_local;
    Ring<Word, 64> blocks;
    Ring<Value, 64> stack;
    Ring<Local, 128> locals;
  } scope_;
  Ring<Word, 1 << 17> echoes_;
};

}  // namespace arcstep::packer
