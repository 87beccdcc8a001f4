import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: '../dist/console',
    emptyOutDir: true,
    // The pages' Content-Security-Policy allows files from the service, and no data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // GraphiQL's editor is this large, and only its own page loads it.
    chunkSizeWarningLimit: 5000,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      checks: { moduleLevelDirective: false, pluginTimings: false },
      input: ['index.html', 'graphiql.html', 'src/tools/swagger.html'].map((page) => `${import.meta.dirname}/${page}`),
    },
  },
  worker: { format: 'es' },
  logLevel: 'warn',
});
