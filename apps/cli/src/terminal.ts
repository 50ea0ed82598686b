import type { Progress } from '@cograph/core';
import picocolors from 'picocolors';

const wantsColor = (stream: NodeJS.WriteStream): boolean =>
  !process.env.NO_COLOR && (Boolean(process.env.FORCE_COLOR) || (stream.isTTY && process.env.TERM !== 'dumb'));

export const colors = picocolors.createColors(Boolean(wantsColor(process.stdout)));
const errorColors = picocolors.createColors(Boolean(wantsColor(process.stderr)));

const REDRAW_MS = 80;
let progressDrawnAt = 0;

/** One line on a terminal's stderr, redrawn in place. */
export function showProgress({ phase, done, total }: Progress): void {
  if (!process.stderr.isTTY || Date.now() - progressDrawnAt < REDRAW_MS) return;
  progressDrawnAt = Date.now();
  process.stderr.write(`\r\x1b[K${errorColors.dim(total > 0 ? `${phase} ${done}/${total}` : `${phase}…`)}`);
}

export function clearProgress(): void {
  if (progressDrawnAt > 0) process.stderr.write('\r\x1b[K');
  progressDrawnAt = 0;
}

export function print(text: string): void {
  clearProgress();
  if (text) process.stdout.write(`${text}\n`);
}

export function printWarning(message: string): void {
  clearProgress();
  process.stderr.write(`${errorColors.yellow('warning:')} ${message}\n`);
}

export function printError(error: unknown): void {
  clearProgress();
  const detail = error instanceof Error ? (process.env.COGRAPH_DEBUG ? error.stack : error.message) : String(error);
  process.stderr.write(`${errorColors.red('error:')} ${detail}\n`);
}

/** `cograph graph --json | head` is not a failure. */
export function exitQuietlyOnClosedPipe(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') printError(error);
    process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
  });
}
