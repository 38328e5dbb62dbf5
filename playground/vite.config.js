import { defineConfig } from 'vite';

export default defineConfig({
  base: './', // The built files work from any folder of any site.
  build: { target: 'es2022', chunkSizeWarningLimit: 1200, license: { fileName: 'licenses.md' } },
});
