// A migration names models and fields as they once were. Django builds those anew, with none of the project's code.

import type { FrameworkFile } from '../../model/framework-file.js';

const MIGRATION = /(^|\/)migrations\/\d[^/]*\.py$/;
const QUOTED_NAME = /["']\w+["']/;

export function readMigrationNames(file: FrameworkFile): void {
  const lines = MIGRATION.test(file.path) ? (file.workspace.read(file.path)?.split('\n') ?? []) : [];
  for (const [at, text] of lines.entries()) if (QUOTED_NAME.test(text)) file.explain({ from: '', line: at + 1 });
}
