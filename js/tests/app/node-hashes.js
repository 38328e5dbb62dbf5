import { createWorld } from 'arcstep';
import { readFileSync } from 'node:fs';
import { playGoldenScene, replay } from './hashes.js';

const replayed = replay(await createWorld(), readFileSync('public/snapshot.bin'));
console.log(JSON.stringify({ replayed, golden: await playGoldenScene(readFileSync('public/golden.wasm')) }));
