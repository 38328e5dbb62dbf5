// Writes the WebAssembly module as a string, so that it loads wherever JavaScript does: no bundler has an asset to
// copy, and no page has one to fetch.
//
// Base64 would add a third to the gzipped size. One character for each byte keeps the repeats that gzip finds, and
// the commonest bytes get the characters that take one byte of UTF-8.

import { route, streamCount } from '../src/core/streams.js';

/** Where a module's code section begins and ends. @param {Uint8Array} module */
function findCode(module) {
  const [header, codeSection] = [8, 10];
  for (let place = header; place < module.length;) {
    const section = module[place++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size |= (module[place] & 127) << shift;
      more = module[place++] > 127;
    }
    if (section === codeSection) return [place, place + size];
    place += size;
  }
  throw new Error('the WebAssembly module has no code');
}

/** Characters that a string literal has to escape. @param {number} code */
const needsEscape = (code) => '\0\x07\b\n\v\f\r\x1b"\\'.includes(String.fromCharCode(code));

/** The source of a module with the exports that js/src/core/binary.d.ts declares. @param {Uint8Array} module */
export function embed(module) {
  const bounds = [...findCode(module), module.length];
  const streams = Array.from({ length: streamCount }, () => /** @type {number[]} */ ([]));
  route(bounds, (stream, place) => {
    streams[stream].push(module[place]);
    return module[place];
  });
  const starts = streams.map((_, i) => streams.slice(0, i).flat().length);
  const bytes = Uint8Array.from(streams.flat());

  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  /** @param {number} code */
  const cost = (code) => (needsEscape(code) ? 3 : code < 128 ? 1 : 2);
  const cheapestFirst = [...counts.keys()].sort((a, b) => cost(a) - cost(b));

  const codeOf = new Uint8Array(256);
  const alphabet = new Uint8Array(256);
  commonestFirst.forEach((byte, rank) => {
    codeOf[byte] = cheapestFirst[rank];
    alphabet[cheapestFirst[rank]] = byte;
  });
  /** @param {Uint8Array} codes */
  const literal = (codes) => JSON.stringify(Buffer.from(codes).toString('latin1'));
  return `export const bounds = [${bounds}], starts = [${starts}],
    alphabet = ${literal(alphabet)}, text = ${literal(bytes.map((byte) => codeOf[byte]))};`;
}
