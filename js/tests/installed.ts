// A user's project outside the checkout, and what every way of loading the package there has to come to.

import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from './support.js';

export const snapshot = join(root, 'tests/formats/snapshot-v1.bin');

export async function run(folder: string, command: string, ...args: string[]): Promise<string> {
  // `npm test` hands its own settings down, and they would point a nested npm at this checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local)/.test(name)),
  );
  return (await promisify(execFile)(command, args, { cwd: folder, env })).stdout.trim();
}

export const newFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'arcstep-')));

/** Makes `folder` a copy of js/tests/app that has three.js, and arcstep from `source`. */
export async function install(folder: string, source: string): Promise<void> {
  cpSync(join(root, 'js/tests/app'), folder, { recursive: true });
  cpSync(snapshot, join(folder, 'public/snapshot.bin'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  mkdirSync(join(folder, 'node_modules/@types'));
  for (const name of ['three', '@types/three']) {
    symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));
  }
}

export async function expectedOutcome() {
  const header = readFileSync(join(root, 'tests/golden/golden_scene.hpp'), 'utf8');
  const golden = /golden_hash = 0x0*(\w+)/.exec(header)?.[1];
  const replayed = await run(root, join(root, 'build/tests/c/c-replay'), snapshot);
  return { walked: [4, 0, -3, 127], replayed, golden: [golden, golden] };
}
