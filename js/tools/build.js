// Writes dist/: the minified package with the WebAssembly module inside it, and its type declarations.

import { build } from 'esbuild';
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { embed, renameExports } from './embed.js';
import { compile, configure, root } from './wasm.js';

const dist = join(root, 'dist');
const entries = { index: './js/src/index.ts', three: './js/src/three/index.ts' };

/** Properties that the package's users never see, and whose names no error gives. */
const internal = /^(arcstep_\w+|bytes|fields|roster|generations|objects|writeTarget|writeActor|variable|argument)$/;

/** @type {import('esbuild').BuildOptions} */
const bundling = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  plugins: [
    {
      name: 'binary',
      setup: (plugin) =>
        plugin.onResolve({ filter: /^arcstep:/ }, ({ path }) => ({
          path: `./${path.split(':')[1]}.js`,
          external: true,
        })),
    },
  ],
};

/** The functions of the C API that the TypeScript calls. The linker drops the rest. */
function usedFunctions() {
  const sources = join(root, 'js/src');
  const texts = readdirSync(sources, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(join(sources, file), 'utf8'));
  return [...new Set(texts.join().match(/(?<=\.)arcstep_\w+/g))].sort();
}

/** @param {Record<string, string>} shortNames */
async function writeBinary(shortNames) {
  const read = async (/** @type {string} */ target) => readFileSync(await compile(target));
  const module = renameExports(await read('arcstep-module'), shortNames);
  const sources = embed(module, await read('arcstep-pack'), await read('arcstep-unpack'));
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  for (const [name, source] of Object.entries(sources)) writeFileSync(join(dist, `${name}.js`), source);
}

/** All the TypeScript is in one file, where gzip finds the most to share. @param {Record<string, string>} shortNames */
function writeCore(shortNames) {
  const everything = Object.values(entries).map((entry) => `export * from '${entry}';`);
  return build({
    ...bundling,
    stdin: { contents: everything.join(''), resolveDir: root },
    outfile: join(dist, 'core.js'),
    mangleProps: internal,
    mangleQuoted: true,
    mangleCache: shortNames,
  });
}

/** An entry point only passes on its share of the core's exports. @param {[string, string]} entry */
async function writeEntry([name, source]) {
  const { metafile } = await build({ ...bundling, entryPoints: [source], write: false, metafile: true });
  const [{ exports }] = Object.values(metafile.outputs);
  writeFileSync(join(dist, `${name}.js`), `export{${exports.join()}}from"./core.js";\n`);
}

function declareTypes() {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  return promisify(execFile)(process.execPath, [tsc, '--project', join(root, 'js/tsconfig.types.json')]);
}

try {
  const functions = usedFunctions();
  await configure(functions);
  const shortNames = Object.fromEntries(functions.map((name, i) => [name, `$${i.toString(36)}`]));
  await writeBinary(shortNames);
  await Promise.all([writeCore(shortNames), ...Object.entries(entries).map(writeEntry), declareTypes()]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
