/** A config file's content as plain data. */
export type Document = Record<string, unknown>;

export interface Format {
  /** Throws an error that says where the text is wrong. */
  parse(text: string): Document;
  /** Changes as little of the text as it takes to hold `wanted`. */
  edit(text: string, wanted: Document): string;
}

export function isDocument(value: unknown): value is Document {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Equal as data: the order of keys and the kind of object do not count. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  if (isDocument(a) && isDocument(b)) return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
  return a instanceof Date && b instanceof Date ? a.toISOString() === b.toISOString() : Object.is(a, b);
}

/** The object at a path of keys, which is empty where the path ends early. */
export function sectionOf(document: Document, keys: string[]): Document {
  return keys.reduce((section, key) => {
    const value = section[key] ?? {};
    if (!isDocument(value)) throw new Error(`"${key}" is not an object`);
    return value;
  }, document);
}

/** A copy with the object at a path of keys replaced. */
export function withSection(document: Document, [key, ...rest]: string[], section: Document): Document {
  return key === undefined ? section : { ...document, [key]: withSection(sectionOf(document, [key]), rest, section) };
}

export function without(document: Document, keys: string[]): Document {
  return Object.fromEntries(Object.entries(document).filter(([key]) => !keys.includes(key)));
}
