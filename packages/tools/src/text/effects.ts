// Side effects as text.
import type { SideEffect, SideEffects } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { chainText, type Group, gapList, grouped, lines } from './data.js';
import { clean, page, styleOf, type TextOptions } from './page.js';
import { incompleteMark } from './unknowns.js';

const EFFECT_TITLES: Record<SideEffect['kind'], string> = {
  table: 'Tables',
  database: 'Database drivers',
  network: 'Network',
  filesystem: 'File system',
  process: 'Processes',
  environment: 'Environment variables',
  import: 'Code that runs on import',
  package: 'Packages called',
};

export const EFFECT_KINDS = Object.keys(EFFECT_TITLES) as SideEffect['kind'][];

function effectText([nearest, ...others]: Group<SideEffect>): string {
  const { kind, name, access, path, line, symbol, chain, direct, onImport, confidence } = nearest;
  const what = kind === 'import' ? '' : `${access ? `${access}s ` : ''}${name}  `;
  const how = direct ? symbol && ` in ${symbol}` : ` via ${chainText(chain)}`;
  const notes = [
    onImport && kind !== 'import' && 'on import',
    confidence === 'possible' && 'possible',
    others.length > 0 && plural(others.length, 'more place'),
  ].filter(Boolean);
  return `${what}${path}:${line}${how}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
}

export function effectsText(answer: SideEffects, options: TextOptions = {}): string {
  const { target, effects, unknowns } = answer;
  const lists = EFFECT_KINDS.map((kind) => {
    const ofKind = effects.filter((effect) => effect.kind === kind);
    const groups = grouped(ofKind, ({ name, access }) => `${name} ${access}`);
    return lines(kind, EFFECT_TITLES[kind], groups, kind === 'table' ? 4 : 1, effectText);
  });
  const name = styleOf(options).bold(clean(target));
  const head = effects.length > 0 ? `Side effects of ${name}, nearest first` : `No side effects were found for ${name}`;
  return page(
    [head + (incompleteMark(answer) || (effects.length > 0 ? '' : '.'))],
    [...lists, gapList(unknowns, options)],
    options,
  );
}
