// CSV and the XML formats hold a list in one field, joined by "; ". A semicolon inside an item is written `\;`, and
// only backslashes that stand before a semicolon are doubled, so a Windows path from another program reads unchanged.

export function joinList(items: readonly string[]): string {
  const escaped = items.map((item, index) =>
    item.replace(/\\+;?|;/g, (run, at: number) => {
      if (run.endsWith(';')) return `${run.slice(0, -1).repeat(2)}\\;`;
      return at + run.length === item.length && index < items.length - 1 ? run.repeat(2) : run;
    }),
  );
  return escaped.join('; ');
}

export function splitList(field: string): string[] {
  const items = [''];
  for (const [piece] of field.matchAll(/\\+(?:; ?)?|; ?|[^\\;]+/g)) {
    const slashes = piece.indexOf(';');
    const kept = slashes < 0 ? piece : '\\'.repeat(slashes >> 1) + (slashes % 2 === 1 ? piece.slice(slashes) : '');
    items[items.length - 1] += kept;
    if (slashes >= 0 && slashes % 2 === 0) items.push('');
  }
  return items.filter((item) => item.trim());
}

const FORMULA_START = /^'*\s*[=+\-@\t\r\n＝＋－＠]/;

/** A spreadsheet shows a cell that begins with an apostrophe as text. */
export const defuseFormula = (cell: string): string => (FORMULA_START.test(cell) ? `'${cell}` : cell);

export const restoreFormula = (cell: string): string =>
  cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell;

/** A rating as a number, with a decimal point or comma. Anything else is passed on for the check to name. */
function ratingIn(cell: string | undefined): number | string | undefined {
  const text = cell?.trim();
  return text && /^\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : text || undefined;
}

const LOCAL_DATE = /^(\d\d?)([./-])(\d\d?)\2(\d{4})(?:,? (\d\d?)(:\d\d(?::\d\d)?)(?: ?([AP])M)?)?$/i;

/** A date as a spreadsheet rewrites it, year first again. One that could be read two ways is left for the check to name. */
function dateIn(cell: string): string {
  const [, first = '', mark, second = '', year, hour, minutes, half] = LOCAL_DATE.exec(cell) ?? [];
  const isDayFirst = mark === '.' || Number(first) > 12 || Number(first) === Number(second);
  if (!year || !(isDayFirst || Number(second) > 12)) return cell;
  const date = [year, ...(isDayFirst ? [second, first] : [first, second])]
    .map((part) => part.padStart(2, '0'))
    .join('-');
  const hours = half ? (Number(hour) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : hour;
  return hour ? `${date} ${hours}${minutes}` : date;
}

const READERS: Record<string, (cell: string) => unknown> = {
  observations: splitList,
  tags: splitList,
  importance: ratingIn,
  createdAt: dateIn,
  lastModified: dateIn,
};

/** An entity or a relation from the text fields of a table row or an XML element. Empty fields are left out. */
export function recordFromCells(cells: Record<string, string | undefined>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(cells).flatMap(([name, cell]) => (cell ? [[name, READERS[name] ? READERS[name](cell) : cell]] : [])),
  );
}

export const ENTITY_COLUMNS = ['name', 'entityType', 'observations', 'createdAt', 'lastModified', 'tags', 'importance'];
export const RELATION_COLUMNS = ['from', 'to', 'relationType', 'createdAt', 'lastModified'];

/** GraphML's key ids are `d0`, `d1`, … and `e0`, `e1`, … in this order. */
export const NODE_KEYS = ENTITY_COLUMNS.slice(1);
export const EDGE_KEYS = RELATION_COLUMNS.slice(2);
