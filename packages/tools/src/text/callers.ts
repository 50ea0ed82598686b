// Callers, each with its line of source, so that no file need be opened to see how the call is made.

import type { Caller, Callers } from '@cograph/core';
import { some } from './data.js';
import { elsewhereList, versionLines } from './elsewhere.js';
import { occurrenceList, sourceText } from './occurrences.js';
import { clean, type Digest, list, page, styleOf, type TextOptions } from './page.js';
import { incompleteMark, unknownList } from './unknowns.js';

const MAX_OTHER_FILES = 10;
const MAX_LINES_NAMED = 12;

/** TypeScript's checker can settle calls, and only those in the files that it reads. */
const isForChecker = ({ path, confidence, kind, access, through }: Caller): boolean =>
  confidence === 'possible' && !access && !through && kind !== 'overrides' && /\.[cm]?[jt]sx?$/.test(path);

function notesOf({ kind, callee, through, access }: Caller, target: string): string {
  const notes = [
    access ?? (kind !== 'calls' && kind),
    callee !== target && callee.slice(callee.indexOf('#')),
    through && `through ${through}`,
  ].filter(Boolean);
  return notes.length > 0 ? clean(` (${notes.join(', ')})`) : '';
}

export function callersText(answer: Callers, options: TextOptions & { precise?: boolean } = {}): string {
  const { bold, dim } = styleOf(options);
  const { target, complete } = answer;
  const groupOf = ({ confidence, isTest }: Caller): number => (confidence === 'possible' ? 2 : 0) + (isTest ? 1 : 0);
  const callers = answer.callers.toSorted((a, b) => groupOf(a) - groupOf(b));
  const possible = callers.filter(({ confidence }) => confidence === 'possible').length;
  const { elsewhere, declaration, occurrences } = answer;
  const further = elsewhere.length > 0 ? `, and ${elsewhere.length} in linked repositories` : '';
  const head = [
    `${bold(clean(target))}: ${callers.length - possible} exact, ${possible} possible${further}${incompleteMark(answer)}`,
    ...(declaration ? [`  declared at line ${declaration.line}${sourceText(declaration.source)}`] : []),
    ...versionLines(answer),
  ];
  if (!options.precise && callers.some(isForChecker)) {
    head.push(
      `To have TypeScript’s type checker settle the possible ones, ${options.reader === 'person' ? 'add --precise' : 'ask with precise=true'} (it takes seconds).`,
    );
  }
  const row = (caller: Caller, previous: Caller | undefined, lines: number[] = [caller.line]): string => {
    const { path, symbol, confidence, reason, source, isTest } = caller;
    const heading = confidence === 'possible' && reason !== previous?.reason ? `  Possible: ${reason}\n` : '';
    // A row of several lines in a test file stands for several tests.
    const who = isTest && source && (!symbol || lines.length > 1) ? '' : symbol || '(top level)';
    const place = clean(`${path}:${some(lines, MAX_LINES_NAMED)}  ${who}`.trimEnd());
    return `${heading}  ${place}${dim(notesOf(caller, target))}${sourceText(source)}`;
  };
  // A test file calls the same thing again and again, and its first call shows how.
  const isRepeat = (one: Caller, first: Caller): boolean =>
    one.path === first.path &&
    one.reason === first.reason &&
    notesOf(one, target) === notesOf(first, target) &&
    (one.isTest === true || (one.source !== undefined && one.source === first.source && one.symbol === first.symbol));
  const rows: Digest['rows'] = [];
  for (let at = 0, end = 1; at < callers.length; at = end++) {
    const first = callers[at] as Caller;
    while (end < callers.length && isRepeat(callers[end] as Caller, first)) end++;
    const lines = callers.slice(at, end).map(({ line }) => line);
    rows.push({ text: row(first, callers[at - 1], lines), items: end - at });
  }
  const empty = complete
    ? 'No code in the graph calls it or refers to it.'
    : 'Its callers are outside the graph: see the unknowns.';
  const line = (caller: Caller, previous?: Caller): string => row(caller, previous);
  return page(
    head,
    [
      list({
        name: 'callers',
        title: 'Callers',
        items: callers,
        weight: 6,
        empty: further ? 'No code in this repository calls it.' : empty,
        line,
        digest: { rows },
      }),
      {
        ...occurrenceList('occurrences', 'Other lines that spell its name', occurrences ?? [], MAX_OTHER_FILES),
        empty: occurrences && 'No other line of code, templates or configs spells its name and may mean it.',
      },
      elsewhereList(answer, options, ({ source }) => sourceText(source)),
      unknownList(answer.unknowns, complete),
    ],
    options,
  );
}
