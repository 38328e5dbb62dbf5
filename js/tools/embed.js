// Writes the WebAssembly module as a string, so that it loads wherever JavaScript does: no bundler has an asset to
// copy, and no page has one to fetch. It is packed first, and gzip takes back what Base64 then adds.

import { convert } from '../src/core/convert.js';

const exportSection = 7;

/** A number in LEB128, and the place after it. @param {Uint8Array} module @param {number} place */
function readNumber(module, place) {
  let number = 0;
  for (let shift = 0, more = true; more; shift += 7) {
    number |= (module[place] & 127) << shift;
    more = module[place++] > 127;
  }
  return [number, place];
}

/** @param {number} number @returns {number[]} */
const numberBytes = (number) => (number < 128 ? [number] : [128 | (number & 127), ...numberBytes(number >> 7)]);

/** Where a section begins, and where its contents begin and end. @param {Uint8Array} module @param {number} id */
function findSection(module, id) {
  const header = 8;
  for (let start = header; start < module.length;) {
    const [size, first] = readNumber(module, start + 1);
    if (module[start] === id) return { start, first, end: first + size };
    start = first + size;
  }
  throw new Error(`the WebAssembly module has no section ${id}`);
}

/** The module, with the exports that `names` lists renamed. @param {Uint8Array} module @param {Record<string, string>} names */
export function renameExports(module, names) {
  const { start, first, end } = findSection(module, exportSection);
  const [count, entries] = readNumber(module, first);
  const contents = numberBytes(count);
  for (let place = entries; place < end;) {
    const [length, text] = readNumber(module, place);
    const old = Buffer.from(module.subarray(text, text + length)).toString();
    const name = Buffer.from(names[old] ?? old);
    place = readNumber(module, text + length + 1)[1]; // Its kind and its index.
    contents.push(...numberBytes(name.length), ...name, ...module.subarray(text + length, place));
  }
  const section = Uint8Array.from([exportSection, ...numberBytes(contents.length), ...contents]);
  return Buffer.concat([module.subarray(0, start), section, module.subarray(end)]);
}

/**
 * The sources of the modules that js/src/core/binary.d.ts declares. Each is a file of its own, because gzip does worse
 * on a mixture of alphabets.
 * @param {Uint8Array} module @param {Buffer<ArrayBuffer>} packer @param {Buffer} unpacker
 */
export function embed(module, packer, unpacker) {
  return {
    packed: `export default"${Buffer.from(convert(packer, module)).toString('base64')}";\n`,
    // Base64 would hide its repeats from gzip.
    unpacker: `export default"${unpacker.toString('hex')}";\n`,
  };
}
