// For SQL that a framework puts together as a file is linked.
import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { HOLE } from '../../model/traced.js';
import { readSql } from './read.js';

/** Says whether it names any table. `mapped` are names that may be columns of the rows that it takes whole. */
export function querySql(file: FrameworkFile, start: CodePlace, text: string, mapped: readonly string[] = []): boolean {
  const accesses = readSql(text, 'certain');
  for (const { name = HOLE, verb, line, columns, deletes, cascade } of accesses) {
    const place = { from: start.from, line: start.line + line };
    file.query(place, { ...columns, on: { table: name }, access: deletes ? 'delete' : verb, isBulk: true });
    if (cascade) file.cascade(name, cascade);
    if (verb === 'read' && name !== HOLE && !columns?.isNarrow && mapped.length > 0)
      file.query(place, { on: { table: name }, access: 'read', reads: [...mapped] });
  }
  return accesses.length > 0;
}
