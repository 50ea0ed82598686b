import { nameOf } from '../../files/paths.js';

const TEST_NAME = /[._-](test|spec)(-d)?\.[cm]?[jt]sx?$|\.(cy|e2e)\.[jt]sx?$/;
const TEST_FOLDER = /(^|\/)__tests__\//;
const SUPPORT =
  /(^|\/)_*(fixtures?|mocks?|snapshots?|helpers?|utils?|support|setup|test-?utils)_*[./]|\.(d|bench)\.[cm]?[jt]s$/i;

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
/** A small package's one test has such a name. So has a module that is about tests, which exports something. */
export const mayBeLoneTest = (path: string): boolean =>
  /(?<!\b(scripts?|bin)\/)(?<=^|\/)tests?\.[cm]?[jt]sx?$/.test(path);
export const isNamedAsTest = (path: string): boolean => TEST_NAME.test(path);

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

export const isSetupFile = (path: string): boolean => SETUP_FILE.test(path);
