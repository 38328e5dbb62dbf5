// Writes the WebAssembly module as a string, so that it loads wherever JavaScript does: no bundler has an asset to
// copy, and no page has one to fetch.
//
// Base64 would add a third to the gzipped size. One character for each byte keeps the repeats that gzip finds, and
// the commonest bytes get the characters that take one byte of UTF-8.

/** Characters that a string literal has to escape. @param {number} code */
const needsEscape = (code) => '\0\x07\b\n\v\f\r\x1b"\\'.includes(String.fromCharCode(code));

/** The source of a module with the exports that js/src/core/binary.d.ts declares. @param {Uint8Array} bytes */
export function embed(bytes) {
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
  return `export const alphabet = ${literal(alphabet)}, text = ${literal(bytes.map((byte) => codeOf[byte]))};`;
}
