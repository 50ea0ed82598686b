// Which tests a Python file holds, from what each file's facts say of it.

import type { Workspace } from '../../model/language.js';
import { pushTo } from '../../support/collections.js';

export const CONTENTS_KEY = 'python tests';

export interface ClassSummary {
  name: string;
  /** Their last names. */
  bases: string[];
  hasTests: boolean;
}

export interface Contents {
  classes: ClassSummary[];
  hasFunctions: boolean;
  /** The names that it imports from modules that may hold tests, which runners collect as its own. */
  imported: string[];
  /** It may get tests in a way that is not read: from `import *`, `load_tests` or a call as it loads. */
  isOpen: boolean;
  importsPytest: boolean;
}

/** `cases` takes unittest or any runner built on it, and `plain` takes pytest. `unknown` may hold either. */
export type Holding = 'cases' | 'plain' | 'unknown' | 'none';

const CASE = /TestCase$/;
const EMPTY_BASE = /^((Simple|Transaction|(Static)?LiveServer|IsolatedAsyncio|API\w*)?TestCase|object|ABC|Exception)$/;

function readHoldings(workspace: Workspace): Map<string, Holding> {
  const files = workspace
    .providers(CONTENTS_KEY)
    .map(({ path, value }) => ({ path, ...(JSON.parse(value) as Contents) }));
  const byName = new Map<string, ClassSummary[]>();
  for (const { classes } of files) for (const one of classes) pushTo(byName, one.name, one);

  /** Classes are matched by name alone, which errs towards holding tests. */
  function lineage(own: ClassSummary): { classes: ClassSummary[]; bases: string[] } {
    const classes = new Set([own]);
    for (const { bases } of classes)
      for (const base of bases.flatMap((name) => byName.get(name) ?? [])) classes.add(base);
    return { classes: [...classes], bases: [...classes].flatMap(({ bases }) => bases) };
  }

  function holdingOfClass(own: ClassSummary): Holding {
    const { classes, bases } = lineage(own);
    const hasTests = classes.some((one) => one.hasTests);
    const isForeign = bases.some((name) => !byName.has(name) && !EMPTY_BASE.test(name));
    if (bases.some((name) => CASE.test(name))) return hasTests || isForeign ? 'cases' : 'none';
    if (isForeign) return hasTests || /Test/.test([own.name, ...bases].join()) ? 'unknown' : 'none';
    if (hasTests && own.name.startsWith('Test')) return 'plain';
    // The base that was matched may only share its name with a TestCase.
    return own.hasTests && own.bases.some((name) => !EMPTY_BASE.test(name)) ? 'unknown' : 'none';
  }

  function holdingOf({ classes, hasFunctions, imported, isOpen, importsPytest }: Contents): Holding {
    const held = [...classes, ...imported.flatMap((name) => byName.get(name) ?? [])].map(holdingOfClass);
    const isPlain = hasFunctions || held.includes('plain');
    if (held.includes('cases') && !(isPlain && importsPytest)) return 'cases';
    if (isPlain) return 'plain';
    if (!isOpen && !held.includes('unknown')) return 'none';
    return importsPytest ? 'plain' : 'unknown';
  }

  return new Map(files.map((file) => [file.path, holdingOf(file)]));
}

/** A file is left out if it is not named as a test and shows no sign of one, or could not be read. */
export const holdings = (workspace: Workspace): Map<string, Holding> =>
  workspace.memo(CONTENTS_KEY, () => readHoldings(workspace));

export const isAmongTests = (path: string): boolean => /(^|[/_])(test(s|ing)?|e2e)([/_.]|$)/i.test(path);
