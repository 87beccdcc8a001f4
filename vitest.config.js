import { pathToFileURL } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = new URL('src/', import.meta.url).href;
const built = new URL('dist/src/', import.meta.url).href;

/** Tests import the source, but what it finds by path, such as a worker's script or the console, is in the build. */
const pathsOfTheBuild = {
  name: 'paths-of-the-build',
  transform(code, id) {
    const url = pathToFileURL(id).href;
    if (!url.startsWith(source) || !code.includes('import.meta.url')) return null;
    const builtUrl = url.replace(source, built).replace(/\.ts$/, '.js');
    return { code: code.replaceAll('import.meta.url', JSON.stringify(builtUrl)), map: null };
  },
};

export default defineConfig({
  plugins: [pathsOfTheBuild],
  // Vite would take the package's ES build, and the libraries that Node loads take its CommonJS one.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'service',
          include: [process.env.CITUS_URL ? 'test/{e2e,model,sharded}/*.test.ts' : 'test/!(sharded|unit)/*.test.ts'],
          globalSetup: 'test/support/global-setup.ts',
        },
      },
    ],
  },
});
