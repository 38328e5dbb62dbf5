import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convert } from '../src/core/convert.js';

/** @param {string} name */
const built = (name) => readFileSync(new URL(`../../build-wasm/arcstep-${name}.wasm`, import.meta.url));
const [packer, unpacker] = [built('pack'), built('unpack')];

/** @param {ArrayLike<number>} module */
const roundTrip = (module) => convert(unpacker, convert(packer, module));

/** @param {number[]} bytes Their count, in two bytes of LEB128, and then themselves. */
const sized = (bytes) => [128 | (bytes.length & 127), bytes.length >> 7, ...bytes];

const [i32, f64] = [0x7f, 0x7c];
const [end, get, set, i32Const, i32Add, i32Sub, f64Const, truncate] = [0x0b, 0x20, 0x21, 0x41, 0x6a, 0x6b, 0x44, 0xaa];

/** A module that exports `f`, from an i32 to an i32. @param {number[]} locals @param {number[]} code */
const moduleOf = (locals, code) => [
  ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  ...[1, ...sized([1, 0x60, 1, i32, 1, i32])],
  ...[3, ...sized([1, 0])],
  ...[7, ...sized([1, 1, 'f'.charCodeAt(0), 0, 0])],
  ...[10, ...sized([1, ...sized([...locals, ...code, end])])],
];

/** @param {number[]} locals @param {number[]} code @param {number} argument */
function run(locals, code, argument) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(roundTrip(moduleOf(locals, code))));
  return /** @type {(argument: number) => number} */ (exports.f)(argument);
}

test.each([
  [63, [0x3f]],
  [64, [0xc0, 0]],
  [-64, [0x40]],
  [-65, [0xbf, 0x7f]],
  [2 ** 31 - 1, [0xff, 0xff, 0xff, 0xff, 0x07]],
  [-(2 ** 31), [0x80, 0x80, 0x80, 0x80, 0x78]],
])('the constant %d keeps its value', (value, bytes) => {
  expect(run([0], [i32Const, ...bytes], 0)).toBe(value);
});

test('locals keep their values and types when they are numbered again', () => {
  const backward = Array.from({ length: 100 }, (_, i) => 100 - i);
  const twelve = [...new Uint8Array(Float64Array.of(12).buffer)];
  const code = [
    ...[f64Const, ...twelve, set, 102],
    ...backward.flatMap((local) => [get, 0, i32Const, local % 64, i32Add, set, local]),
    ...[get, 100, get, 1, i32Sub, get, 102, truncate, i32Add, get, 101, truncate, i32Add],
  ];
  expect(run([2, 100, i32, 2, f64], code, 1000)).toBe(36 - 1 + 12 + 0);
});

test('the unpacker still unpacks after it has been packed itself', () => {
  const packed = convert(packer, built('module'));
  expect(Buffer.compare(convert(roundTrip(unpacker), packed), convert(unpacker, packed))).toBe(0);
});

test('what is unpacked packs to the same bytes again', () => {
  const module = built('module');
  expect(Buffer.compare(convert(packer, roundTrip(module)), convert(packer, module))).toBe(0);
});

test('a function that does not end where its size says is refused', () => {
  expect(() => convert(packer, moduleOf([0], [get, 0, end]))).toThrow(WebAssembly.RuntimeError);
});
