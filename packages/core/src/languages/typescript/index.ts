import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { effectOf } from './effects.js';
import { extractManifest } from './manifest.js';
import { codeOfMarkdown } from './markdown.js';
import { resolveFolder } from './resolve/folders.js';
import { resolveImport } from './resolve/index.js';
import { semantics } from './semantics.js';
import { governs, isRunnerConfig, isTestFile } from './test-files.js';

export const typescript: Language = {
  name: 'TypeScript',
  depth: 'graph',
  extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.vue', '.svelte', '.astro'],
  load: async () => (await import('./extract/index.js')).extract,
  semantics,
  resolve: resolveImport,
  resolveFolder,
  effectOf,
  isTest: isTestFile,
  governs,
  manifests: ['package.json', 'deno.json'],
};

/** JSON files that name source files: a package's entry points, a test runner's set-up, aliases. */
export const nodeManifest: Language = {
  name: 'JSON',
  depth: 'data',
  extensions: [],
  claims: (path) => /(\.json|(^|\/)\.babelrc)$/.test(path) && (nameOf(path) === 'package.json' || isRunnerConfig(path)),
  load: async () => extractManifest,
  semantics,
  resolve: resolveImport,
};

/** MDX, Svelte Markdown, and Markdown with a script. They are documents, which may depend on code. */
export const markdown: Language = {
  name: 'Markdown',
  depth: 'data',
  extensions: ['.md', '.mdx', '.svx'],
  holdsCode: (path, text) => codeOfMarkdown(path, text) !== undefined,
  load: async () => (await import('./extract/markdown.js')).extractMarkdown,
  semantics,
  resolve: resolveImport,
  resolveFolder,
};
