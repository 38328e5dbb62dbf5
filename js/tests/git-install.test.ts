import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { install, newFolder, run } from './installed.js';
import { root } from './support.js';

const [repository, app] = [newFolder(), newFolder()];

afterAll(() => [repository, app].forEach((folder) => rmSync(folder, { recursive: true })));

test('from a git+file:// URL it builds itself, and the example runs', { timeout: 900_000 }, async () => {
  // A repository of its own holds the files as they are now, committed or not, and even in no repository.
  await run(repository, 'git', 'init');
  await run(root, 'git', `--git-dir=${join(repository, '.git')}`, '--work-tree=.', 'add', '.');
  await run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Copy');

  await install(app, `git+${pathToFileURL(repository).href}`);
  expect(await run(app, process.execPath, 'node-walk.js')).toBe('[4,0,-3,127]');
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(root, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
