// INI files and their values, as pytest reads them.

/** A section's settings, or undefined if there is no such section. An indented line continues a value. */
export function iniSection(text: string, wanted: string): Record<string, string> | undefined {
  let settings: Record<string, string> | undefined;
  let isInside = false;
  let key: string | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const header = /^\[([^#;]*)\]\s*([#;].*)?$/.exec(line);
    if (header) {
      [isInside, key] = [header[1] === wanted, undefined];
      if (isInside) settings ??= {};
    } else if (isInside && settings && /^\s/.test(line)) {
      if (key) settings[key] += `\n${line.trim()}`;
    } else if (isInside && settings) {
      const [, name, value = ''] = /^([^=:]+)[=:](.*)/.exec(line) ?? [];
      key = name?.trim();
      if (key) settings[key] = value.trim();
    }
  }
  return settings;
}

const PART = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;
const WORD = new RegExp(`(?:${PART.source}|\\S)+`, 'gs');

/** Splits as Python's `shlex` does. */
export function shellWords(text: string): string[] {
  const unquote = (_: string, single?: string, double?: string, escaped = ''): string =>
    single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped;
  return (text.match(WORD) ?? []).map((word) => word.replace(PART, unquote));
}

export const shellQuoted = (word: string): string => word.replace(/[\s'"\\]/g, '\\$&');
