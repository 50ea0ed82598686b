// Vue, Svelte and Astro files: their scripts are code, and their markup uses what the scripts declare.
import { UNKNOWN } from '../../../model/expr.js';
import type { SymbolFact } from '../../../model/facts.js';
import { blank } from '../markdown.js';
import type { FileContext } from './context.js';
import { declare } from './declarations.js';
import { namesInVueMarkup, noteMarkupImports } from './markup.js';
import type { Walk } from './references.js';
import { scopeOf } from './scopes.js';
import { declarationValue } from './values.js';

export interface Component {
  /** The file with all but its scripts blanked, so that positions are unchanged. */
  script: string;
  /** The file with its scripts and comments blanked. */
  markup: string;
  hasJsx: boolean;
  /** The files of `<script src>`. */
  sources: { specifier: string; position: number }[];
}

const PARTS =
  /<!--[\s\S]*?(?:-->|$)|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)(?:(?<=\/>)|([\s\S]*?)(?:<\/script\s*>|$))/gi;
/** A dot that starts a line counts only ahead of a call, since a style's selectors start so too. */
const MEMBER = /(?:[\w$)\]?!]|^[ \t]+(?=\.[\w$]+\())\.(?=([A-Za-z_$][\w$]*))/gm;
const FRONT_MATTER = /^(\s*---\n)([\s\S]*?\n)---/;

export function splitComponent(path: string, text: string): Component | undefined {
  return /\.(vue|svelte|astro)$/i.test(path) ? splitScripts(path, text) : undefined;
}

export function splitScripts(path: string, text: string): Component {
  const component: Component = { script: '', markup: '', hasJsx: false, sources: [] };
  const take = (start: number, part: string, isScript: boolean): void => {
    const between = text.slice(component.script.length, start);
    component.script += blank(between) + (isScript ? part : blank(part));
    component.markup += between + blank(part);
  };
  const [, fence = '', frontMatter = ''] = (path.endsWith('.astro') && FRONT_MATTER.exec(text)) || [];
  take(fence.length, frontMatter, true);
  for (const { 0: whole, 1: tag, 2: body = '', index } of text.matchAll(PARTS)) {
    if (index < component.script.length) continue;
    if (tag === undefined) take(index, whole, false);
    else if (!/\btype=["']?(?!module|text\/(java|type)script|["'])/.test(tag)) take(index + tag.length, body, true);
    const specifier = /\ssrc=["'](\.[^"']+)/.exec(tag ?? '')?.[1];
    if (specifier) component.sources.push({ specifier, position: index });
    component.hasJsx ||= /\blang=["']?[jt]sx/.test(tag ?? '');
  }
  take(text.length, '', false);
  return component;
}

/** The component is its file's default export, and the script's statements run for each instance of it. */
export function declareComponent(file: FileContext): SymbolFact {
  const symbol = declare(file, file.source, 'default', 'variable');
  file.declared.delete(file.source);
  file.facts.exports.push(['default', file.make('symbol', 'default')]);
  return Object.assign(symbol, { startLine: 1, endLine: file.lineAt(file.source.end - 1) });
}

export function referFromMarkup(walk: Walk, { markup, sources }: Component): void {
  const { file } = walk;
  const scope = scopeOf(file, file.source);
  const add = (name: string, kind: 'calls' | 'references', position: number): void => {
    const declaration = scope.get(name);
    if (!declaration) return;
    walk.used.add(declaration);
    const target = declarationValue(file, declaration);
    file.facts.references.push({ from: 'default', kind, line: file.lineAt(position), target, written: 1 });
  };
  for (const { 1: tag = '', index } of markup.matchAll(/<([A-Z]\w*|[a-z]\w*(?:-\w+)+)(?![\w.])/g)) {
    add(
      tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
      'calls',
      index,
    );
  }
  for (const { 1: name = '', index } of markup.matchAll(/(?<![\w$.-])([A-Za-z_$][\w$]*)\(/g)) add(name, 'calls', index);
  const addMember = (name: string, position: number): void => {
    const target = file.make('member', UNKNOWN, name);
    file.facts.references.push({
      from: 'default',
      kind: 'references',
      line: file.lineAt(position),
      target,
      written: 1,
    });
  };
  for (const { 1: name = '', index } of markup.matchAll(MEMBER)) addMember(name, index);
  // A Vue template names the members of a class, its own or inherited, without `this`.
  const hasClass = file.path.endsWith('.vue') && file.facts.symbols.some(({ kind }) => kind === 'class');
  for (const [name, position] of hasClass ? namesInVueMarkup(markup) : []) addMember(name, position);
  // Expressions in markup are not parsed, so the component counts as using all that its scripts have in scope.
  for (const [name, declaration] of scope) add(name, 'references', declaration.end);
  noteMarkupImports(file, markup);
  for (const { specifier, position } of sources) {
    const line = file.lineAt(position);
    file.facts.imports.push({ specifier, kind: 'static', line });
    file.facts.references.push({
      from: 'default',
      kind: 'references',
      line,
      target: file.make('module', specifier),
      written: 1,
    });
  }
}
