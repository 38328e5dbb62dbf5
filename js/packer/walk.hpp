#pragma once

// Goes through a WebAssembly module from end to end, and predicts each part from those before it. Packing and
// unpacking take the same walk, and so make the same predictions.
//
// What comes back is the same program, but not the same bytes. Sizes are found rather than stored, hints of alignment
// are dropped, and locals are numbered in the order of their first use. The walk stops at the first custom section, or
// at a zero after the last section.

#include "speller.hpp"

namespace arcstep::packer {

/// It starts as zeros, and is too large for the stack. pack.cpp and unpack.cpp each have a `Coder`. Its `peek` calls
/// tell the packer what comes next, and its `pass` calls tell the unpacker what did.
template <class Coder>
class Walk {
 public:
  /// Returns the coder as it ends.
  const Coder& module(const Coder& start) {
    constexpr Word header_bytes = 8, type_section = 1, function_section = 3, code_section = 10;
    coder() = start;
    data(header_bytes);
    while (const Word section = index()) {
      if (section != type_section && section != function_section && section != code_section) {
        data(index());
        continue;
      }
      const auto opened = coder().open();
      const Word count = index();
      Coder::require(count <= most_functions);
      for (Word i = 0; i < count; ++i) {
        if (section == type_section) signature(signatures_[i]);
        if (section == function_section) signature_of_[i] = noted(index());
        if (section == code_section) body(signatures_[signature_of_[i]]);
      }
      coder().close(opened);
    }
    return coder();
  }

 private:
  Coder& coder() { return speller_.coder; }

  // ---- Parts of a module

  [[gnu::noinline]] void data(Word count) {
    while (count-- > 0) data_byte();
  }

  void signature(Signature& found) {
    data_byte();
    found.count = data_byte();
    for (Word i = 0; i < found.count; ++i) found.parameters[i] = static_cast<Type>(data_byte());
    if (data_byte() > 0) found.result = static_cast<Type>(data_byte());
  }

  void body(Signature& own) {
    const auto opened = coder().open();
    coder().open_locals(own.count);
    history_.begin_function();
    for (Word i = 0; i < own.count; ++i) history_.declare_local(own.parameters[i]);
    while (!history_.function_ended()) one_instruction();
    coder().close_locals(opened);
    coder().close(opened);
  }

  [[gnu::noinline]] void one_instruction() {
    begin(Field::opcode);
    Word op = speller_.opcode(coder().peek(0));
    coder().pass(op);
    if (op >= op_prefix) op = (op == op_prefix ? extended : simd) + rest_of_number(false);
    history_.clues[opcode] = op;
    const Instructions& kind = instruction(op);
    const Word operand = operands(kind.operands);
    history_.note(op, kind, operand, signatures_[signature_of_[operand]]);
    history_.clues[opcode] = 0;
  }

  /// Returns the one that says most.
  Word operands(Operands kind) {
    switch (kind) {
      case Operands::none: return 0;
      case Operands::block_type: return one_byte(Field::other);
      case Operands::two_indices: index(); [[fallthrough]];
      case Operands::index: return index();
      case Operands::index_list:
        for (Word count = index(); count > 0; --count) noted(index());
        return index();
      case Operands::function: return number(Field::function);
      case Operands::local: return local();
      case Operands::address: return address();
      case Operands::address_and_lane: address(); return one_byte(Field::other);
      case Operands::integer: return number(Field::number, true);
      case Operands::long_integer:
        for (begin(Field::constant); byte() >= 128;) continue;
        return speller_.spelled();
      default: return constant(4 << (static_cast<int>(kind) - static_cast<int>(Operands::bytes_4)));
    }
  }

  // ---- Fields

  Word address() {
    coder().pass(0);  // The alignment.
    return number(Field::number);
  }

  /// A local's first use is spelled as 0, and is followed by its type.
  Word local() {
    begin(Field::local);
    const Word unused = history_.clues[fresh];
    const Word known = coder().peek_local();
    Word found = speller_.number(known == unused ? 0 : known + 1);
    if (found-- == 0) {
      found = unused;
      begin(Field::other);
      const auto type = static_cast<Type>(i32 - speller_.digit(i32 - coder().peek_local_type()));
      coder().declare_local(type);
      history_.declare_local(type);
    }
    coder().pass_number(found);
    return found;
  }

  /// Returns a hash of it. Most begin with a run of zeros, which takes one symbol.
  Word constant(Word count) {
    begin(Field::constant);
    Word known = 0;
    while (known < std::min<Word>(count, 15) && coder().peek(known) == 0) ++known;
    for (Word zeros = speller_.digit(known); zeros > 0; --zeros, --count) coder().pass(0);
    while (count-- > 0) byte();
    return speller_.spelled();
  }

  Word index() { return number(Field::other); }

  [[gnu::noinline]] Word number(Field field, bool is_signed = false) {
    begin(field);
    return rest_of_number(is_signed);
  }

  Word rest_of_number(bool is_signed) {
    const Word found = speller_.number(coder().peek_number(is_signed));
    coder().pass_number(found);
    return found;
  }

  [[gnu::noinline]] Word data_byte() { return noted(one_byte(Field::data)); }

  Word one_byte(Field field) {
    begin(field);
    return byte();
  }

  [[gnu::noinline]] Word byte() {
    const Word found = speller_.byte(coder().peek(0));
    coder().pass(found);
    return found;
  }

  void begin(Field field) { speller_.begin(field, history_.clues); }

  Word noted(Word value) {
    history_.note_byte(value);
    return value;
  }

  History history_;
  Ring<Signature, most_functions> signatures_;
  Ring<Word, most_functions> signature_of_;
  Speller<Coder> speller_;
};

}  // namespace arcstep::packer
