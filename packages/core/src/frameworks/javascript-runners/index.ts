// The conventions that JavaScript's test runners share: how tests and configs are named, and set-up files.
import { nodeManifest } from '../../languages/typescript/index.js';
import type { Framework } from '../framework.js';
import { isRunnerConfig, isSetupFile, isTestFile } from './files.js';

export const javaScriptRunners: Framework = {
  name: 'JavaScript test runners',
  languages: ['TypeScript'],
  isTest: isTestFile,
  // A runner's config may sit in a folder of its own, such as `config/`.
  governs: (path) => (isRunnerConfig(path) || isSetupFile(path) ? 'package' : undefined),
  formats: [{ ...nodeManifest, claims: (path) => /(\.json|(^|\/)\.babelrc)$/.test(path) && isRunnerConfig(path) }],
  hooks: {
    TypeScript: async () => (await import('./scripts.js')).hooks,
    JSON: async () => ({ finish: (await import('./config-facts.js')).readJsonConfig }),
  },
};
