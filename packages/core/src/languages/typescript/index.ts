import { nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import { effectOf } from './effects.js';
import type { ManifestHooks, TypeScriptHooks } from './hooks.js';
import { importedData } from './imported-data.js';
import { extractManifest } from './manifest.js';
import { codeOfMarkdown } from './markdown.js';
import { resolveFolder } from './resolve/folders.js';
import { resolveImport } from './resolve/index.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

const PROJECT_CONFIG =
  /^(package\.json|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|pnpm-workspace\.yaml|yarn\.lock|bun\.lockb?|deno\.(jsonc?|lock)|[jt]sconfig.*\.json|\.nvmrc|\.node-version)$/;

export const typescript: Language = {
  name: 'TypeScript',
  depth: 'graph',
  extensions: ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.vue', '.svelte', '.astro'],
  load: async (hooks: readonly TypeScriptHooks[]) => (await import('./extract/index.js')).extractorWith(hooks),
  linksEarly: true,
  loadContracts: async () => (await import('./contracts/index.js')).loadContracts(),
  semantics,
  resolve: resolveImport,
  resolveFolder,
  usage,
  effectOf,
  importedData,
  governs: (path) => (PROJECT_CONFIG.test(nameOf(path)) ? 'folder' : undefined),
  manifests: ['package.json', 'deno.json'],
};

/** JSON files that name source files: a package's entry points, a test runner's set-up, aliases. */
export const nodeManifest: Language = {
  name: 'JSON',
  depth: 'data',
  extensions: [],
  claims: (path) => nameOf(path) === 'package.json',
  load: async (hooks: readonly ManifestHooks[]) => (path, text) => extractManifest(path, text, hooks),
  semantics,
  resolve: resolveImport,
};

/** MDX, Svelte Markdown, and Markdown with a script. They are documents, which may depend on code. */
export const markdown: Language = {
  name: 'Markdown',
  depth: 'data',
  extensions: ['.md', '.mdx', '.svx'],
  holdsCode: (path, text) => codeOfMarkdown(path, text) !== undefined,
  load: async (hooks: readonly TypeScriptHooks[]) =>
    (await import('./extract/markdown.js')).markdownExtractorWith(hooks),
  embeds: 'TypeScript',
  semantics,
  resolve: resolveImport,
  resolveFolder,
};
