// The answer to `unused`.

import type { UnusedAnswer } from '../../api/types/unused.js';
import { isInside } from '../../files/paths.js';
import type { Snapshot } from '../../index/snapshot.js';
import { resolveTarget } from '../../index/targets.js';
import { compareText } from '../../support/collections.js';
import { CographError } from '../../support/errors.js';
import { sortUnknowns } from '../unknowns/stored.js';
import { judgeColumns } from './columns.js';
import { judgeFiles } from './files.js';
import { judgeRoutes } from './routes.js';
import { surveyOf, type UsedElsewhere } from './survey.js';

interface Question {
  folder?: string;
  cwd?: string;
  /** Files that may be outside the index, and whose text counts all the same. */
  morePaths: Iterable<string>;
  elsewhere?: UsedElsewhere;
}

function placeOf(snapshot: Snapshot, written: string, cwd?: string): string {
  // Without the slash, a folder that is missing would be looked for among the symbols.
  const { kind, label } = resolveTarget(snapshot, /[\\/]/.test(written) ? written : `./${written}`, cwd);
  if (kind !== 'folder' && kind !== 'file')
    throw new CographError('INVALID_INPUT', `${written} is a ${kind}. Name a folder or a file, or nothing for all.`);
  return label.replace(/^\.\/$|\/$/, '');
}

export function findUnused(snapshot: Snapshot, { folder: written, cwd, morePaths, elsewhere }: Question): UnusedAnswer {
  const folder = written ? placeOf(snapshot, written, cwd) : '';
  const survey = { ...surveyOf(snapshot, morePaths), elsewhere };
  const findings = [...judgeFiles(survey), ...judgeRoutes(survey), ...judgeColumns(survey)]
    .filter(({ path }) => path === folder || isInside(path, folder))
    .flatMap((finding) => (elsewhere ? (elsewhere.review(finding) ?? []) : finding))
    .sort((a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.symbol, b.symbol));
  return {
    folder,
    unused: findings.map(({ gap: _, ...finding }) => finding),
    unknowns: sortUnknowns(findings.flatMap(({ gap }) => gap ?? [])),
  };
}
