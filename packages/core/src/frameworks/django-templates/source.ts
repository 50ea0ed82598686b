// What a template's text names, in Django's language or in Jinja's.

import type { FrameworkFile, NamedNode } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { type Given, HOLE } from '../../model/traced.js';
import { useMembersNamed } from '../django/classes.js';
import { settingNode, templateNode, URLCONF } from '../django/names.js';
import { urlOfName } from '../django/requests.js';

const TAG = /\{#.*?#\}|\{%[-+]?\s*(\w+)(.*?)%\}|\{\{(.*?)\}\}/gs;
const STRING = /"[^"]*"|'[^']*'/g;
const NAMES_TEMPLATE = /^(extends|include|import|from)$/;

export const tagNode = (name: Given): NamedNode => ({ kind: 'template tag', name });
export const filterNode = (name: Given): NamedNode => ({ kind: 'template filter', name });
export const libraryNode = (name: Given): NamedNode => ({ kind: 'template library', name });

/** The first argument, if it is one string and no more. */
const literalIn = (args: string): string | undefined => /^\s*(["'])([^"']*)\1(?!\s*[|~+%]|\s+if\b)/.exec(args)?.[2];

const namesIn = (code: string, pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, name = '']) => name);

function readTag(file: FrameworkFile, place: CodePlace, tag: string, args: string): void {
  const literal = literalIn(args);
  if (NAMES_TEMPLATE.test(tag)) {
    const name = literal?.startsWith('.') ? literal.replace(/^(\.+\/)+/, HOLE) : literal;
    file.consume(templateNode(name ?? HOLE), place, { isCertain: true });
  } else if (tag === 'load') for (const name of namesIn(args, /([\w.]+)/g)) file.consume(libraryNode(name), place);
  else if (tag === 'url') {
    file.consume(URLCONF, place);
    if (literal) file.request(place, { url: urlOfName(literal), isLink: true });
  } else if (tag === 'filter') for (const name of namesIn(args, /^\s*(\w+)/g)) file.consume(filterNode(name), place);
  else if (!tag.startsWith('end')) file.consume(tagNode(tag), place, { isCertain: true });
}

/** `start` is where the text begins. */
export function readSource(file: FrameworkFile, start: CodePlace, text: string): void {
  let [line, counted] = [start.line, 0];
  file.consume(settingNode('TEMPLATES'), start);
  for (const { 1: tag, 2: args, 3: expression, index } of text.matchAll(TAG)) {
    for (; counted < index; counted++) if (text[counted] === '\n') line++;
    const place = { from: start.from, line };
    const written = args ?? expression ?? '';
    const code = written.replace(STRING, '""');
    if (tag) readTag(file, place, tag, written);
    for (const name of namesIn(code, /\|\s*(\w+)/g)) file.consume(filterNode(name), place, { isCertain: true });
    useMembersNamed(file, place, namesIn(code, /\.([A-Za-z_]\w*)/g));
    for (const name of namesIn(written, /\burl_for\(\s*["']([\w.:]+)["']/g))
      file.request(place, { url: urlOfName(name), isLink: true });
  }
}
