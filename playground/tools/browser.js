// Builds the playground, serves it from a sub-path on localhost, and opens it in Chromium.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build, preview } from 'vite';

const root = fileURLToPath(new URL('..', import.meta.url));

export async function serve() {
  const outDir = mkdtempSync(join(tmpdir(), 'arcstep-playground-'));
  await build({ root, logLevel: 'warn', build: { outDir, emptyOutDir: true, reportCompressedSize: false } });
  const server = await preview({
    root,
    base: '/some/folder/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  // Software rendering draws the same on every machine, and needs no display.
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });

  return {
    url: server.resolvedUrls?.local[0] ?? '',
    /**
     * With reduced motion the playground starts paused, so time moves only by `playground.step`.
     * @param {import('playwright-core').BrowserContextOptions} options
     */
    newPage: (options) => browser.newPage({ reducedMotion: 'reduce', ...options }),
    async close() {
      await browser.close();
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
