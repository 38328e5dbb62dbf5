#pragma once

// Spells a field's value as symbols from 0 to 15, which are predicted and coded one at a time. Each function takes the
// value that the packer knows, and returns the one that was spelled, which is how the unpacker finds it out.

#include "fields.hpp"

namespace arcstep::packer {

template <class Coder>
class Speller {
 public:
  Coder coder;

  [[gnu::noinline]] void begin(Field field, const Clues& clues) {
    field_ = field;
    spelled_ = 0;
    for (Word i = 0; i < context_count; ++i) {
      const Context& context = contexts[static_cast<int>(field)][i];
      Word key = (static_cast<Word>(field) * context_count + i) << 24;
#pragma unroll
      for (const Byte clue : context.clues) key = (key + clues[clue]) * 0x2f0b4c47;
      keys_[i] = {key ^ key >> 15, clues[context.anchor]};
    }
  }

  /// A hash of the field's symbols so far.
  [[nodiscard]] Word spelled() const { return spelled_; }

  /// One symbol. `place` is the bit of the value, and so of each anchor, at which it begins.
  [[gnu::noinline]] Word digit(Word known, Word place = 31) {
    Trust& trust = trust_[static_cast<int>(field_)];
    const Word found = coder.code(predictor_.predict(keys_, spelled_, place, trust), known % 16);
    predictor_.learn(found, trust);
    spelled_ = hash(spelled_, found);
    return found;
  }

  Word byte(Word known) {
    const Word upper = digit(known >> 4);
    return 16 * upper + digit(known);
  }

  Word opcode(Word known) {
    const Word rank = small(rank_of(known), std::size(common_opcodes), 31);
    return rank < std::size(common_opcodes) ? common_opcodes[rank] : byte(known);
  }

  [[gnu::noinline]] Word number(Word known) {
    if (field_ == Field::local || field_ == Field::other) {
      const Word limit = field_ == Field::local ? 60 : 15;
      if (const Word found = small(known, limit, 0); found < limit) return found;
    }
    // Seven bits at a time. Most are multiples of 8, so the last three go with the bit that says if there are more.
    Word value = 0;
    for (Word place = 0, more = 1; more != 0; place += 7) {
      const Word rest = known >> place;
      const Word last = digit(rest % 8 + (rest >= 128 ? 8 : 0), place);
      value += (last % 8 + 8 * digit(rest >> 3, place + 3)) << place;
      more = last / 8;
    }
    return value;
  }

 private:
  /// The symbol 15 moves on to the next 15 values. Returns `limit`, a multiple of 15, for any value from there on.
  [[gnu::noinline]] Word small(Word known, Word limit, Word place) {
    for (Word first = 0; first < limit; first += 15) {
      if (const Word found = digit(std::min<Word>(known - first, 15), place); found < 15) return first + found;
    }
    return limit;
  }

  Field field_;
  Word spelled_;
  Keys keys_;
  std::array<Trust, std::size(contexts)> trust_;
  Predictor predictor_;
};

}  // namespace arcstep::packer
