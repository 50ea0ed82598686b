// What the names of a Python project's files mean.
import { nameOf } from '../../files/paths.js';
import type { GovernedScope } from '../../model/language.js';

/** A specifier that no import statement spells: the nearest `__init__.py` above a file. */
export const OWN_PACKAGE = '(package)';

export const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];

const TEST_NAME = /^(test_.*|.*_tests?|tests?|test[A-Z].*)\.py$/;
const SETTINGS =
  /^(pyproject\.toml|setup\.(py|cfg)|(requirements|constraints)[\w.-]*\.(txt|in)|(poetry|uv|pdm|Pipfile)\.lock|Pipfile|\.python-version)$/;

/** By the names that all of Python's runners go by. */
export const isTestFile = (path: string): boolean => TEST_NAME.test(nameOf(path));

export function governs(path: string): GovernedScope | undefined {
  if (SETTINGS.test(nameOf(path))) return 'folder';
  return /(^|\/)requirements\/[^/]+\.(txt|in)$/.test(path) ? 'package' : undefined;
}
