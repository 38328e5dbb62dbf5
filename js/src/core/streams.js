// Sorts the bytes of WebAssembly code into streams of like with like, which pack far better than their mixture.
// The build splits the module with this, and the package joins it again. Any bytes at all come back as they were.

const [opcodes, locals, offsets, calls, integers, constants] = [0, 1, 2, 3, 4, 5];
export const streamCount = 6;

/**
 * Goes through `length` bytes, of which those from `first` to `last` are code.
 * @param {number[]} bounds `[first, last, length]`
 * @param {(stream: number, place: number) => number} move Moves the byte at `place` to or from a stream, and returns it.
 */
export function route([first, last, length], move) {
  let place = 0;
  /** @param {number} stream */
  const byte = (stream) => (place < length ? move(stream, place++) : 0);
  /** A number of any length. @param {number} stream */
  const varint = (stream) => {
    while (byte(stream) > 127);
  };
  /** @param {number} count */
  const constant = (count) => {
    while (count--) byte(constants);
  };

  while (place < length) {
    const op = byte(opcodes);
    if (place <= first || place > last) continue;
    const simd = op === 0xfd ? byte(opcodes) : 255;
    if ((op >= 0x28 && op <= 0x3e) || simd < 12) {
      byte(opcodes); // A load's or a store's alignment, which its opcode all but decides.
      varint(offsets);
    } else if (op >= 0x20 && op <= 0x22) varint(locals);
    else if (op === 0x10) varint(calls);
    else if (op === 0x41) varint(integers);
    else if (op === 0x42) varint(constants);
    else if (op === 0x44) constant(8);
    else if (simd < 14) constant(16);
    else if ((op >= 2 && op <= 4) || (op >= 0x0c && op <= 0x0d) || op === 0x23 || op === 0x24) byte(opcodes);
  }
}
