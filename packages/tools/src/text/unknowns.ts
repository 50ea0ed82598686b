import type { Unknown } from '@cograph/core';
import { clean } from './page.js';

export const unknownText = ({ path, line, reason }: Unknown): string => clean(`${path}:${line} ${reason}`);

/** The end of an answer's first line: nothing if it is complete, else who may use the target unseen. */
export function incompleteMark({ complete, unknowns: [first] }: { complete: boolean; unknowns: Unknown[] }): string {
  return complete || !first ? '' : `. INCOMPLETE: ${unknownText(first)}`;
}
