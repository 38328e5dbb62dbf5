import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { abiFile, abiSource } from '../tools/abi.js';

test('the layouts in TypeScript are those of the C headers; if not, run `npm run abi`', async () => {
  expect(readFileSync(abiFile, 'utf8')).toBe(await abiSource());
});
