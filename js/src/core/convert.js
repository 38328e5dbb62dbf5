// The build packs the WebAssembly module with this, and the package unpacks it.

/** @typedef {{ memory: WebAssembly.Memory, convert: (input: number, output: number) => number }} Converter */

const pageBytes = 65536;

/** For the input, and again for the output. */
const roomPages = 16;

/**
 * Runs one of the two modules that are built from js/packer.
 * @param {BufferSource} converter @param {ArrayLike<number>} input @returns {Uint8Array<ArrayBuffer>}
 */
export function convert(converter, input) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(converter));
  const { memory, convert: run } = /** @type {Converter} */ (exports);
  const output = pageBytes * memory.grow(2 * roomPages);
  const start = output + pageBytes * roomPages;
  const bytes = new Uint8Array(memory.buffer);
  bytes.set(input, start);
  return bytes.subarray(output, run(start, output));
}
