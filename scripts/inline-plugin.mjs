import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const SUFFIX = '?inline';

/**
 * `import text from './file?inline'` gives a script or a style sheet, bundled for browsers, as a string. So the page of
 * `cograph view` is ordinary source, and still needs no file beside the bundles. `?raw` gives any file's text as it is,
 * for the plug-ins that are handed to test runners.
 */
export const inlinePlugin = {
  name: 'inline',
  setup({ onResolve, onLoad, initialOptions }) {
    onResolve({ filter: /\?inline$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.slice(0, -SUFFIX.length)),
      suffix: SUFFIX,
    }));
    onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace(/\?raw$/, '')),
      namespace: 'raw',
    }));
    onLoad({ filter: /./, namespace: 'raw' }, ({ path }) => ({ contents: readFileSync(path), loader: 'text' }));
    onLoad({ filter: /\.(ts|css)$/ }, async ({ path, suffix }) => {
      if (suffix !== SUFFIX) return undefined;
      const { outputFiles } = await build({
        entryPoints: [path],
        alias: initialOptions.alias,
        bundle: true,
        minify: true,
        write: false,
        target: ['chrome111', 'firefox115', 'safari16.4'],
        logLevel: 'warning',
      });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};
