import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unpack } from '../src/core/unpack.js';
import { pack } from '../tools/embed.js';

const unpacker = readFileSync(new URL('../../build-wasm/arcstep-unpack.wasm', import.meta.url), 'base64');

let seed = 1;
const random = () => (seed = (seed * 48271) % 0x7fffffff);
const noise = Buffer.from(Array.from({ length: 5000 }, () => random() % 256));

test.each([
  ['one byte', Buffer.from([255])],
  ['a long run', Buffer.alloc(3000, 7)],
  ['noise, and a far copy of it', Buffer.concat([noise, noise])],
  ['few symbols', noise.map((byte) => byte % 3)],
  ['text', readFileSync(new URL('../src/world.ts', import.meta.url))],
])('%s comes back as it was packed', (_, bytes) => {
  expect(unpack(unpacker, pack(bytes), bytes.length)).toEqual(new Uint8Array(bytes));
});
