// Writes dist/: the minified package with the WebAssembly module inside it, and its type declarations.

import { build } from 'esbuild';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { embed, renameExports } from './embed.js';
import { compile, configure, root } from './wasm.js';

/** The functions of the C API that the TypeScript calls. The linker drops the rest. */
function usedFunctions() {
  const sources = join(root, 'js/src');
  const texts = readdirSync(sources, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(join(sources, file), 'utf8'));
  return [...new Set(texts.join().match(/(?<=\.)arcstep_\w+/g))].sort();
}

/** @param {Uint8Array} binary @param {Buffer} unpacker @param {string[]} functions */
function bundle(binary, unpacker, functions) {
  const shortNames = Object.fromEntries(functions.map((name, i) => [name, `$${i.toString(36)}`]));
  const contents = embed(renameExports(binary, shortNames), unpacker);
  return build({
    absWorkingDir: root,
    entryPoints: { index: 'js/src/index.ts', three: 'js/src/three/index.ts' },
    outdir: 'dist',
    chunkNames: 'core',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    mangleProps: /^arcstep_/,
    mangleCache: shortNames,
    plugins: [
      {
        name: 'binary',
        setup(plugin) {
          plugin.onResolve({ filter: /^arcstep:binary$/ }, ({ path }) => ({ path, namespace: 'binary' }));
          plugin.onLoad({ filter: /./, namespace: 'binary' }, () => ({ contents }));
        },
      },
    ],
  });
}

function declareTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  return promisify(execFile)(process.execPath, [tsc, '--project', join(root, 'js/tsconfig.types.json')]);
}

try {
  const functions = usedFunctions();
  await configure(functions);
  const binary = readFileSync(await compile('arcstep-module'));
  const unpacker = readFileSync(await compile('arcstep-unpack'));
  rmSync(join(root, 'dist/types'), { recursive: true, force: true });
  await Promise.all([bundle(binary, unpacker, functions), declareTypes()]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
