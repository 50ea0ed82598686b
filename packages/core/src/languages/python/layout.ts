// What the names of a Python project's files mean.
import { nameOf } from '../../files/paths.js';

/** Specifiers that no import statement spells: the nearest `__init__.py` above a file, and each conftest.py above it. */
export const OWN_PACKAGE = '(package)';
export const CONFTESTS = '(conftests)';
/** The files that set `ROOT_URLCONF`, which also provide this key. */
export const DJANGO_SETTINGS = '(django settings)';

export const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];

const TEST_NAME = /^(test_.*|.*_tests?|tests?|test[A-Z].*)\.py$/;
const SETTINGS =
  /^(conftest\.py|pyproject\.toml|setup\.(py|cfg)|(\.?pytest|tox)\.(ini|toml)|(requirements|constraints)[\w.-]*\.(txt|in)|(poetry|uv|pdm|Pipfile)\.lock|Pipfile|\.python-version)$/;

export const isTestFile = (path: string): boolean => TEST_NAME.test(nameOf(path));

export function governs(path: string): 'folder' | 'package' | undefined {
  if (SETTINGS.test(nameOf(path))) return 'folder';
  return /(^|\/)requirements\/[^/]+\.(txt|in)$/.test(path) ? 'package' : undefined;
}
