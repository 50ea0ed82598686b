import type { Unknown } from '@cograph/core';
import { clean, firstFew, type List, list } from './page.js';

export const UNKNOWNS_TITLE = 'Unknowns: where the graph stops';

const FEW_UNKNOWNS = 3;

export const unknownText = ({ path, line, reason }: Unknown): string => clean(`${path}:${line} ${reason}`);

/** The end of an answer's first line: nothing if it is complete, else who may use the target unseen. */
export function incompleteMark({ complete, unknowns: [first] }: { complete: boolean; unknowns: Unknown[] }): string {
  return complete || !first ? '' : `. INCOMPLETE: ${unknownText(first)}`;
}

/** An answer that is not `complete` has the first of them in its first line. */
export function unknownList(unknowns: readonly Unknown[], complete = true): List {
  const line = (unknown: Unknown): string => `  ${unknownText(unknown)}`;
  const briefly = (unknown: Unknown): string =>
    !complete && unknown === unknowns[0] ? `  ${clean(`${unknown.path}:${unknown.line}`)}, as above` : line(unknown);
  const digest = firstFew(unknowns, FEW_UNKNOWNS, briefly);
  return list({
    name: 'unknowns',
    title: UNKNOWNS_TITLE,
    items: unknowns,
    weight: 2.5,
    line,
    digest,
  });
}
