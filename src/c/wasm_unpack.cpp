// A tiny WebAssembly module of its own, which unpacks the large one. JavaScript would take five times as long.
//
// The format is LZMA with its usual settings: 3 bits of the last byte and 2 bits of the position select among the
// probabilities. It reads only what the package's build has packed, and so checks nothing.

#include <algorithm>
#include <array>
#include <cstdint>

namespace {

using Byte = std::uint8_t;
using Word = std::uint32_t;

/// For each of some contexts, the chance of a 0 out of 2,048, less a half.
using Model = std::array<std::int16_t, 768>;

/// Reads bits from a range coder.
class Bits {
 public:
  explicit Bits(const Byte* packed) : next_(packed) {
    for (int i = 0; i < 5; ++i) code_ = code_ << 8 | *next_++;
  }

  /// One bit, from which its context learns.
  Word bit(std::int16_t& context) {
    const int chance = 1024 + context;
    const Word found = is_above((range_ >> 11) * static_cast<Word>(chance));
    context = static_cast<std::int16_t>(context + (found != 0 ? -(chance >> 5) : (2048 - chance) >> 5));
    return found;
  }

  /// A bit that nothing predicts.
  Word even_bit() {
    range_ &= ~Word{1};
    return is_above(range_ >> 1);
  }

  /// A number, highest bit first. The bits so far, after a leading 1, are the node of `tree` that is the context.
  Word number(std::int16_t* tree, Word count, Word node = 1) {
    while (node >> count == 0) node = 2 * node + bit(tree[node]);
    return node - (Word{1} << count);
  }

  /// The same, lowest bit first.
  Word reversed(std::int16_t* tree, Word count) {
    Word value = 0;
    for (Word forward = number(tree, count); count > 0; --count, forward >>= 1) value = 2 * value + (forward & 1);
    return value;
  }

 private:
  /// Narrows the range to the side of `bound` that the code is on.
  Word is_above(Word bound) {
    const bool above = code_ >= bound;
    code_ -= above ? bound : 0;
    range_ = above ? range_ - bound : bound;
    if (range_ >> 24 == 0) {
      range_ <<= 8;
      code_ = code_ << 8 | *next_++;
    }
    return above ? 1 : 0;
  }

  const Byte* next_;
  Word range_ = ~Word{0};
  Word code_ = 0;
};

/// A byte that is expected to be like `guess` for as long as its bits are.
Word read_like(Bits& bits, Model& model, Word guess) {
  Word node = 1;
  for (Word left = 8; left > 0 && node == (256 + guess) >> left; --left) {
    node = 2 * node + bits.bit(model[256 + 256 * (guess >> (left - 1) & 1) + node]);
  }
  return bits.number(model.data(), 8, node);
}

Word read_length(Bits& bits, Model& model, Word phase) {
  if (bits.bit(model[0]) == 0) return 2 + bits.number(&model[8 + 8 * phase], 3);
  if (bits.bit(model[1]) == 0) return 10 + bits.number(&model[40 + 8 * phase], 3);
  return 18 + bits.number(&model[256], 8);
}

/// A slot gives a distance's size and its top two bits.
Word read_distance(Bits& bits, Model& model, Word length) {
  const Word slot = bits.number(&model[64 * std::min(length, Word{5})], 6);
  if (slot < 4) return 1 + slot;
  Word rest = slot / 2 - 1;
  Word top = 2 + slot % 2;
  if (slot < 14) return 1 + (top << rest) + bits.reversed(&model[256 + 32 * slot], rest);
  for (; rest > 4; --rest) top = 2 * top + bits.even_bit();
  return 1 + 16 * top + bits.reversed(model.data(), 4);
}

}  // namespace

/// `packed` is what follows the format's header, and `size` is that of the answer.
extern "C" void unpack(const Byte* packed, Byte* bytes, Word size) {
  Bits bits(packed);
  struct {
    std::array<Model, 8> literals;
    Model is_copy, is_reused, is_older, is_long, lengths, reused_lengths, distances;
  } models{};
  std::array<Word, 4> recent{1, 1, 1, 1};  // The distances of the last copies, the latest first.
  Word state = 0;                          // What the last few steps were. From 7 on, the very last was a copy.

  for (Word place = 0; place < size;) {
    const Word phase = place % 4;
    const bool after_copy = state >= 7;
    if (bits.bit(models.is_copy[4 * state + phase]) == 0) {
      Model& model = models.literals[place == 0 ? 0 : bytes[place - 1] >> 5];
      const Word byte = after_copy ? read_like(bits, model, bytes[place - recent[0]]) : bits.number(model.data(), 8);
      bytes[place++] = static_cast<Byte>(byte);
      state -= state < 10 ? std::min(state, Word{3}) : 6;
      continue;
    }

    Word age = 0;
    Word length = 1;
    if (bits.bit(models.is_reused[state]) != 0) {
      while (age < 3 && bits.bit(models.is_older[4 * state + age]) != 0) ++age;
      if (age > 0 || bits.bit(models.is_long[4 * state + phase]) != 0) {
        length = read_length(bits, models.reused_lengths, phase);
      }
      state = after_copy ? 11 : length > 1 ? 8 : 9;
    } else {
      age = 3;
      length = read_length(bits, models.lengths, phase);
      recent[age] = read_distance(bits, models.distances, length);
      state = after_copy ? 10 : 7;
    }
    for (; age > 0; --age) std::swap(recent[age], recent[age - 1]);
    for (; length > 0; --length, ++place) bytes[place] = bytes[place - recent[0]];
  }
}
