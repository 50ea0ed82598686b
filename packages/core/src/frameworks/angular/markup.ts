// The names in an Angular template, each with its offset in the text.

export interface Mention {
  at: number;
  /** `['user', 'save']` for `user.save()`. The first is empty where the chain starts at something that has no name. */
  chain: string[];
  isCall: boolean;
}

export interface Element {
  at: number;
  /** As `selectors.ts` spells them. */
  keys: string[];
  /** The inputs and outputs that it may bind. */
  attributes: { at: number; name: string }[];
}

export interface Markup {
  mentions: Mention[];
  /** Pipes are among these. */
  elements: Element[];
}

const QUOTED = `"[^"]*"|'[^']*'`;
const PARTS = new RegExp(
  String.raw`<!--[\s\S]*?-->|\{\{([\s\S]*?)\}\}|<([A-Za-z][\w:-]*)((?:${QUOTED}|[^"'>])*)>|@(?:else\s+if|if|for|switch|case|defer)\s*\(|@let\s((?:${QUOTED}|[^;"'])*);|\{([^{},<]+),\s*(?:plural|select)\s*,`,
  'g',
);
const ATTRIBUTES = new RegExp(String.raw`([^\s="'/]+)(?:\s*=\s*(${QUOTED}|[^\s"']+))?`, 'g');
const TOKENS = new RegExp(
  String.raw`${QUOTED}|\|\||\|\s*([\w$]+)|(?<![\w$])((?<!\.)\.(?!\.)\s*)?([A-Za-z_$][\w$]*(?:\s*[?!]?\.\s*[A-Za-z_$][\w$]*)*)(\s*\()?`,
  'g',
);

export function readExpression(markup: Markup, code: string, offset: number): void {
  for (const { 1: pipe, 2: dot, 3: names, 4: call, index } of code.matchAll(TOKENS)) {
    const at = offset + index;
    if (pipe) markup.elements.push({ at, keys: [`|${pipe}`], attributes: [] });
    if (!names) continue;
    const chain = names.replace(/^this\./, '').split(/[\s?!.]+/);
    markup.mentions.push({ at, chain: dot ? ['', ...chain] : chain, isCall: call !== undefined });
  }
}

function readElement(markup: Markup, tag: string, text: string, offset: number): void {
  const element: Element = { at: offset, keys: [tag], attributes: [] };
  markup.elements.push(element);
  for (const { 0: whole, 1: written = '', 2: quoted = '', index } of text.matchAll(ATTRIBUTES)) {
    const name = written.replace(/^(bindon|bind|on)-|[[\]()*]/g, '');
    const value = /^["']/.test(quoted) ? quoted.slice(1, -1) : quoted;
    const start = offset + index + whole.length - quoted.length + 1;
    element.keys.push(`[${name}]`, ...(name === 'class' ? value.split(/\s+/).map((one) => `.${one}`) : []));
    element.attributes.push({ at: offset + index, name });
    if (name !== written) readExpression(markup, value, start);
    else
      for (const found of value.matchAll(/\{\{([\s\S]*?)\}\}/g))
        readExpression(markup, found[1] ?? '', start + found.index);
  }
}

/** Where the parenthesis that is open at `start` closes. */
function closing(text: string, start: number): number {
  const marks = new RegExp(`${QUOTED}|[()]`, 'g');
  marks.lastIndex = start;
  let depth = 1;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === '(' ? 1 : mark[0] === ')' ? -1 : 0;
    if (depth === 0) return mark.index;
  }
  return text.length;
}

export function readMarkup(text: string): Markup {
  const markup: Markup = { mentions: [], elements: [] };
  const parts = new RegExp(PARTS);
  for (let part = parts.exec(text); part; part = parts.exec(text)) {
    const { 0: whole, 1: shown, 2: tag, 3: attributes = '', 4: declared, 5: counted, index } = part;
    const code = shown ?? declared ?? counted;
    if (code !== undefined) readExpression(markup, code, index + whole.indexOf(code));
    else if (tag) readElement(markup, tag, attributes, index + 1 + tag.length);
    else if (whole.startsWith('@')) {
      const start = parts.lastIndex;
      parts.lastIndex = closing(text, start);
      readExpression(markup, text.slice(start, parts.lastIndex), start);
    }
  }
  return markup;
}
