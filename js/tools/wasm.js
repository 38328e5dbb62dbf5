// Builds the WebAssembly module with the project's own CMake files.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = join(root, 'build-wasm');

const advice = `arcstep is built from source here, which needs CMake 3.24, Ninja and Clang for wasm32-wasi.
On Debian or Ubuntu:
  apt install cmake ninja-build clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32
Elsewhere, set CXX to the clang++ of the WASI SDK. A tarball from \`npm pack\` needs none of this.`;

/** @param {string[]} args */
function cmake(args) {
  const { status, error, stdout, stderr } = spawnSync('cmake', args, { cwd: root, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${error ? `cmake did not start: ${error.message}` : stdout + stderr}\n${advice}`);
}

/** Sets up the build, for a module that exports these functions of the C API. @param {string[]} names */
export function configure(names) {
  const cache = join(folder, 'CMakeCache.txt');
  const exports = `ARCSTEP_WASM_EXPORTS:STRING=${names.join(';')}`;
  const ready = existsSync(join(folder, 'build.ninja')) && readFileSync(cache, 'utf8').includes(`${exports}\n`);
  if (ready) return;
  const off = ['BUILD_CLI', 'BUILD_NAVMESH', 'BUILD_TESTS', 'INSTALL'].map((part) => `-DARCSTEP_${part}=OFF`);
  const toolchain = join(root, 'cmake/wasm/toolchain.cmake');
  cmake([
    '-B',
    folder,
    '-G',
    'Ninja',
    '--toolchain',
    toolchain,
    '-DCMAKE_BUILD_TYPE=MinSizeRel',
    ...off,
    `-D${exports}`,
  ]);
}

/** Builds a module, and returns its file. @param {string} target */
export function compile(target) {
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  cmake(['--build', folder, '--target', target, '--parallel', jobs]);
  return join(folder, `${target}.wasm`);
}
