import { parse } from 'csv-parse/sync';
import { messageOf } from '../../support/errors.js';
import { invalid, MEMORY_LIMITS } from '../checks.js';
import { type Bundle, checkRecordCount } from './bundle.js';
import { ENTITY_COLUMNS, RELATION_COLUMNS, recordFromCells, restoreFormula } from './cells.js';

interface Row {
  record: string[];
  info: { lines: number };
}

const KNOWN_COLUMNS = [...ENTITY_COLUMNS, ...RELATION_COLUMNS, 'description', 'parentId'];
const MARKER = /^#\s*(entities|relations)$/i;

const plain = (heading: string): string => heading.toLowerCase().replace(/[^a-z]/g, '');

const SEPARATOR_SIGNS = [
  /^"?sep=(.)/i,
  /(?:^|[,;\t|])[ "]{0,20}(?:name|from)[ "]{0,20}([,;\t|])/im,
  /^[\w "]{1,40}([,;\t|]).{0,200}name/im,
];

/** The separator is the one beside a heading, since a spreadsheet saves with that of its locale. */
function separatorOf(text: string): string {
  const start = text.slice(0, 100_000);
  return SEPARATOR_SIGNS.map((sign) => sign.exec(start)?.[1]).find(Boolean) ?? ',';
}

function parseRows(text: string): Row[] {
  try {
    const options = {
      delimiter: separatorOf(text),
      info: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
    };
    return parse(text, {
      ...options,
      skip_empty_lines: true,
      record_delimiter: '\n',
      to: MEMORY_LIMITS.importRecords + 1,
    }) as unknown as Row[];
  } catch (error) {
    throw invalid('CSV', messageOf(error).slice(0, 200));
  }
}

/** The columns that a heading row names, or undefined for any other row. */
function headingsOf(cells: string[]): string[] | undefined {
  const columns = cells.map((cell) => KNOWN_COLUMNS.find((column) => plain(column) === plain(cell)) ?? '');
  const has = (...names: string[]): boolean => names.every((name) => columns.includes(name));
  return has('name', 'entityType') || has('name', 'observations') || has('from', 'to') ? columns : undefined;
}

function addRow(bundle: Bundle, where: string, columns: string[], cells: string[]): void {
  const isRelation = !columns.includes('name');
  if (cells.length < (isRelation ? 3 : 2)) throw invalid('row', 'has too few fields');
  if (cells.slice(columns.length).some(Boolean))
    throw invalid('row', 'has more fields than the heading; a separator needs quotes');
  const named = columns
    .map((column, index) => [column, restoreFormula(cells[index] ?? '')])
    .filter(([column]) => column);
  const record = recordFromCells(Object.fromEntries(named));
  if (isRelation) bundle.addRelation(where, record, 'related_to');
  else bundle.addEntity(where, record);
}

/** Columns go by their headings, or by position where a section's headings are not ours. */
export function readCsv(bundle: Bundle, text: string): void {
  let columns: string[] | undefined;
  let awaitsHeading = false;
  const rows = parseRows(text);
  checkRecordCount(rows.length);
  for (const { record: cells, info } of rows) {
    const filled = cells.filter(Boolean);
    const [first = ''] = filled;
    const marker = filled.length === 1 ? MARKER.exec(first)?.[1] : undefined;
    const headings = headingsOf(cells);
    if (marker) {
      columns = marker.toLowerCase() === 'entities' ? ENTITY_COLUMNS : RELATION_COLUMNS;
      awaitsHeading = true;
    } else if (filled.length === 0 || (filled.length === 1 && first.startsWith('#'))) {
      // An empty row or a comment.
    } else if (headings || awaitsHeading) {
      if (!headings)
        bundle.report(
          `line ${info.lines}`,
          `these are not the usual headings, so the columns go by position: ${columns?.join(', ')}.`,
        );
      columns = headings ?? columns;
      awaitsHeading = false;
    } else if (columns) {
      const [where, section] = [`line ${info.lines}`, columns];
      bundle.attempt(where, () => addRow(bundle, where, section, cells));
    } else if (filled.length > 1) {
      bundle.report(`line ${info.lines}`, 'this row stands before any heading.');
    }
  }
  if (!columns) throw invalid('CSV', 'there is no "# ENTITIES" line and no heading row with name and entityType');
}
