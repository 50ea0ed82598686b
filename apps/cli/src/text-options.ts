import type { TextOptions } from '@cograph/tools/text';
import { colors } from './terminal.js';

const LEVEL_COLORS = { low: colors.green, medium: colors.yellow, high: colors.red, critical: colors.magenta };

/** How answers are written for a person at a terminal. */
export function terminalText({ all }: { all?: boolean }): TextOptions {
  return {
    reader: 'person',
    all,
    style: { bold: colors.bold, dim: colors.dim, level: (level, text) => colors.bold(LEVEL_COLORS[level](text)) },
  };
}
