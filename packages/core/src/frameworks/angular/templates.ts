// A component uses its template, and the template uses what it names.

import { folderOf } from '../../files/paths.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { memberOf, type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { getOrCreate } from '../../support/collections.js';
import { classesIn } from '../containers/values.js';
import { type Markup, readExpression, readMarkup } from './markup.js';
import { declarableKey } from './selectors.js';

const FAMILY = 'JavaScript';
const STAND_IN = /\.(spec|test|stories)\.\w+$/;

type PlaceAt = (offset: number) => CodePlace & { path?: string };

function useMentions(file: FrameworkFile, type: SymbolRef, { mentions }: Markup, placeAt: PlaceAt): void {
  const known = new Map<string, Map<string, SymbolRef>>();
  const membersOf = (holder: SymbolRef): Map<string, SymbolRef> =>
    getOrCreate(known, symbolKey(holder), () => file.members(holder));
  for (const { at, chain, isCall: endsInCall } of mentions) {
    let holder: SymbolRef | undefined = type;
    for (const [step, name] of chain.entries()) {
      const isCall = endsInCall && step === chain.length - 1;
      const member: SymbolRef | undefined = holder && membersOf(holder).get(name);
      if (member) file.use(placeAt(at), member, { isCall });
      // What a variable of the template or a signal holds is not known, so any member of that name may be meant.
      else if (step > 0) file.use(placeAt(at), { family: FAMILY, name }, { isCall });
      const isLast = step === chain.length - 1;
      const value: Traced | undefined = holder && !isLast ? memberOf({ kind: 'instance', ...holder }, name) : undefined;
      const types: SymbolRef[] = value ? classesIn(file, value) : [];
      holder = types.length === 1 ? types[0] : undefined;
    }
  }
}

function useElements(file: FrameworkFile, decorator: Call, { elements }: Markup, placeAt: PlaceAt): void {
  const imported = new Set(classesIn(file, memberOf(decorator.args[0], 'imports')).map(symbolKey));
  for (const { at, keys, attributes } of elements) {
    for (const key of keys) {
      const all = file.workspace
        .providers(declarableKey(key))
        .map(({ path, value: symbol }) => ({ path, symbol }))
        .filter(({ path }) => path === file.path || !STAND_IN.test(path));
      const listed = all.filter((type) => imported.has(symbolKey(type)));
      const types = listed.length > 0 ? listed : all;
      const isPossible = listed.length === 0 && all.length > 1;
      for (const type of types) {
        const members = file.members(type);
        const transform = key.startsWith('|') ? members.get('transform') : undefined;
        file.use(placeAt(at), type, { isPossible });
        if (transform) file.use(placeAt(at), transform, { isCall: true, isPossible });
        for (const attribute of attributes) {
          const member = members.get(attribute.name);
          if (member) file.use(placeAt(attribute.at), member, { isPossible });
        }
      }
    }
  }
}

const linesIn = (text: string, end: number): number => text.slice(0, end).split('\n').length - 1;

/** The text of `template`, which is taken from the source, since a value has no lines and a long one is not kept. */
function inlineTemplate(file: FrameworkFile, { line }: Call): { text: string; line: number } | undefined {
  const rest = (file.workspace.read(file.path) ?? '')
    .split('\n')
    .slice(line - 1)
    .join('\n');
  const found = /\btemplate["']?\s*:\s*(?:\/\*.*?\*\/\s*)?(?:(["'`])((?:\\[\s\S]|(?!\1)[^\\])*)\1(?!\s*\+))?/.exec(
    rest,
  );
  const text = found?.[2];
  if (!found || text === undefined || (found[1] === '`' && /(?<!\\)\$\{/.test(text))) return undefined;
  return {
    text: text.replace(/\\(["'`])/g, '$1'),
    line: line + linesIn(rest, found.index + found[0].length - text.length - 1),
  };
}

/** False if the component has a template that could not be read. */
export function readTemplate(file: FrameworkFile, decorator: Call): boolean {
  const type = { path: file.path, symbol: decorator.from };
  const options = new Map(file.entries(decorator.args[0]));
  const use = (markup: Markup, placeAt: PlaceAt): true => {
    useMentions(file, type, markup, placeAt);
    useElements(file, decorator, markup, placeAt);
    return true;
  };

  const host: Markup = { mentions: [], elements: [] };
  for (const [key, value] of file.entries(options.get('host')))
    if (/^[[(]/.test(key)) readExpression(host, file.text(value) ?? '', 0);
  use(host, () => decorator);

  if (options.has('template')) {
    const { text = file.text(options.get('template')), line = decorator.line } = inlineTemplate(file, decorator) ?? {};
    return text !== undefined && use(readMarkup(text), (at) => ({ from: type.symbol, line: line + linesIn(text, at) }));
  }
  if (!options.has('templateUrl')) return decorator.name !== 'Component';
  const path = file.workspace.join(folderOf(file.path), file.text(options.get('templateUrl')) ?? '');
  const text = file.workspace.has(path) ? file.workspace.read(path) : undefined;
  if (text === undefined) return false;
  // Only markup has a node of its own, which a template in an `.svg` file has not.
  if (!/\.html?$/.test(path)) return use(readMarkup(text), () => decorator);
  file.use(decorator, { path, symbol: '' });
  return use(readMarkup(text), (at) => ({ path, from: '', line: 1 + linesIn(text, at) }));
}
