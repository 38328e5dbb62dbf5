// Unpacks LZMA, which takes a sixth less room than gzip leaves. The build does the packing, with the format's usual
// settings: 3 bits of the last byte and 2 bits of the position select among the probabilities.

/** The chance of a 0 in each of some contexts, out of 2,048. @param {number} count */
const chances = (count) => new Uint16Array(count).fill(1024);

/** Reads bits from a range coder. */
class Bits {
  #packed;
  #place = 0;
  /** Unsigned numbers, kept in the 32 bits of signed ones. */
  #range = -1;
  #code = 0;

  /** @param {string} packed */
  constructor(packed) {
    this.#packed = packed;
    while (this.#place < 5) this.#takeByte();
  }

  /** One bit, from which its context learns. @param {Uint16Array} model @param {number} context */
  bit(model, context) {
    const chance = model[context];
    const bit = this.#isAbove(Math.imul(this.#range >>> 11, chance));
    model[context] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  /** A bit that nothing predicts. */
  evenBit() {
    this.#range &= ~1;
    return this.#isAbove(this.#range >>> 1);
  }

  /** A number, highest bit first. @param {Uint16Array} model @param {number} first @param {number} bits */
  number(model, first, bits, node = 1) {
    while (node >> bits === 0) node = 2 * node + this.bit(model, first + node);
    return node - (1 << bits);
  }

  /** The same, lowest bit first. @param {Uint16Array} model @param {number} first @param {number} bits */
  reversed(model, first, bits) {
    let forward = this.number(model, first, bits);
    let value = 0;
    for (; bits--; forward >>= 1) value = 2 * value + (forward & 1);
    return value;
  }

  /** Narrows the range to the side of `bound` that the code is on. @param {number} bound */
  #isAbove(bound) {
    const above = this.#code >>> 0 >= bound >>> 0;
    if (above) this.#code = (this.#code - bound) | 0;
    this.#range = above ? (this.#range - bound) | 0 : bound;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#takeByte();
    }
    return above ? 1 : 0;
  }

  #takeByte() {
    this.#code = (this.#code << 8) | this.#packed.charCodeAt(this.#place++);
  }
}

/**
 * A byte, which is expected to be like `guess` for as long as its bits are. A negative guess is none.
 * @param {Bits} bits @param {Uint16Array} model @param {number} guess
 */
function readLiteral(bits, model, guess) {
  let node = 1;
  for (let shift = 7; guess >= 0 && shift >= 0 && node === (256 + guess) >> (shift + 1); shift--) {
    node = 2 * node + bits.bit(model, 256 + 256 * ((guess >> shift) & 1) + node);
  }
  return bits.number(model, 0, 8, node);
}

/** @param {Bits} bits @param {Uint16Array} model @param {number} phase */
function readLength(bits, model, phase) {
  if (!bits.bit(model, 0)) return 2 + bits.number(model, 8 + 8 * phase, 3);
  if (!bits.bit(model, 1)) return 10 + bits.number(model, 40 + 8 * phase, 3);
  return 18 + bits.number(model, 256, 8);
}

/** A slot gives the size and the top two bits. @param {Bits} bits @param {Uint16Array} model @param {number} length */
function readDistance(bits, model, length) {
  const slot = bits.number(model, 64 * Math.min(length, 5), 6);
  if (slot < 4) return 1 + slot;
  let rest = (slot >> 1) - 1;
  let top = 2 + (slot & 1);
  if (slot < 14) return 1 + (top << rest) + bits.reversed(model, 32 * slot + 256, rest);
  for (; rest > 4; rest--) top = 2 * top + bits.evenBit();
  return 1 + 16 * top + bits.reversed(model, 0, 4);
}

/** @param {string} packed A character for each byte after the header. @param {number} size Of the answer. */
export function unpack(packed, size) {
  const bits = new Bits(packed);
  const bytes = new Uint8Array(size);
  const literals = Array.from({ length: 8 }, () => chances(768));
  const [copies, reuses, olders, longs, lengths, reusedLengths, distances] = literals.map(() => chances(768));
  /** The distances of the last four copies, the latest first. */
  const recent = [1, 1, 1, 1];
  /** What the last few steps were. From 7 on, the very last was a copy. */
  let state = 0;

  for (let place = 0; place < size;) {
    const phase = place & 3;
    const afterCopy = state >= 7;
    if (!bits.bit(copies, 4 * state + phase)) {
      const model = literals[place && bytes[place - 1] >> 5];
      bytes[place] = readLiteral(bits, model, afterCopy ? bytes[place - recent[0]] : -1);
      place++;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }

    let age = 0;
    let length = 1;
    if (bits.bit(reuses, state)) {
      while (age < 3 && bits.bit(olders, 4 * state + age)) age++;
      if (age || bits.bit(longs, 4 * state + phase)) length = readLength(bits, reusedLengths, phase);
      state = afterCopy ? 11 : length > 1 ? 8 : 9;
    } else {
      length = readLength(bits, lengths, phase);
      recent[(age = 3)] = readDistance(bits, distances, length);
      state = afterCopy ? 10 : 7;
    }
    const distance = recent[age];
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = distance;
    for (; length > 0; length--, place++) bytes[place] = bytes[place - distance];
  }
  return bytes;
}
