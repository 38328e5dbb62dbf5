import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../..');

/** The paths of the scenes in a folder of the project. */
export function scenesIn(folder) {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith('.json'));
  return names.map((name) => join(root, folder, name));
}

/** What `arcstep run` prints, as bytes. The program is $ARCSTEP, or build/arcstep. */
export function run(...args) {
  return execFileSync(process.env.ARCSTEP ?? join(root, 'build/arcstep'), ['run', ...args], { maxBuffer: 1 << 28 });
}
