import { nameOf } from '../../files/paths.js';
import type { ImportFact } from '../../model/facts.js';

const TEST_NAME = /[._-](test|spec)(-d)?\.[cm]?[jt]sx?$|\.(cy|e2e)\.[jt]sx?$|(^|\/)tests?\.[cm]?[jt]sx?$/;
const TEST_FOLDER = /(^|\/)__tests__\//;
const SUPPORT =
  /(^|\/)_*(fixtures?|mocks?|snapshots?|helpers?|utils?|support|setup|test-?utils)_*[./]|\.(d|bench)\.[cm]?[jt]s$/i;

export function isTestFile(path: string): boolean {
  if (TEST_NAME.test(path)) return true;
  const folder = TEST_FOLDER.exec(path);
  return folder !== null && !SUPPORT.test(path.slice(folder.index));
}

const RUNNER_CONFIG =
  /^((vitest|vite|jest|playwright|cypress|karma|ava|wdio|babel)[\w.-]*\.(config|conf|workspace|projects|preset)\b.*|(jest|vitest)-[\w-]+\.json|\.jestconfig.*|\.mocharc.*|\.babelrc.*|\.swcrc|bunfig\.toml)$/;
const SETUP_FILE =
  /(^|\/)((vitest|jest|tests?|global)[.-]?setup|setup[.-]?(tests?|vitest|jest))[\w.-]*\.[cm]?[jt]sx?$/i;

export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(nameOf(path));
}

const SETUP_SETTING =
  /\b(?:setupFiles\w*|globalSetup|globalTeardown|supportFile|testEnvironment|environment|require|preload)["']?\s*:\s*(\[[^\]]*\]|[^\n]*)/g;

const JOINED_PATH = /\b(?:join|resolve)\(([^()]*)\)/g;
const joinParts = (_call: string, parts: string): string =>
  `'${[...parts.matchAll(/["'`]([^"'`]+)["'`]/g)].map(([, part]) => part).join('/')}'`;

/** The files that a runner's config loads before the tests. The config is read as text, never run. */
export function setupImports(text: string): ImportFact[] {
  return [...text.matchAll(SETUP_SETTING)].flatMap((setting) => {
    const line = text.slice(0, setting.index).split('\n').length;
    return [...(setting[1] ?? '').replace(JOINED_PATH, joinParts).matchAll(/(["'`])([^"'`\n]+)\1/g)].map(
      ([, , path = '']): ImportFact => {
        const relative = path.replace(/^(<rootDir>|\$\{[^}]*\})\//, '');
        return { specifier: /^\.\.?\//.test(relative) ? relative : `./${relative}`, kind: 'setup', line };
      },
    );
  });
}

export const isSetupFile = (path: string): boolean => SETUP_FILE.test(path);
