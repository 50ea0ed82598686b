// The names in a template's expressions, whatever engine reads it.

import type { WrittenName } from './values.js';

/** Between an engine's marks, or in an attribute that binds or handles something. Each ends at its line or soon after. */
const EXPRESSION =
  /\{[{%]([^{}]{1,500})|[$*#]\{([^{}]{1,500})|<%([^%]{1,500})|\s(?:[([*@:][\w.:()[\]-]{1,60}|(?:on|v-|x-|ng-)[\w.:-]{1,60})="([^"]{1,500})/g;
const NAME = /(\.)?([A-Za-z_$][\w$]+)/g;
/** Stands for whatever a member is taken from, which the text does not say. */
const SOME_OBJECT = '…';

const accessorsOf = (name: string): string[] =>
  ['get', 'is'].map((prefix) => prefix + name.charAt(0).toUpperCase() + name.slice(1));

export function namesInTemplate(text: string): WrittenName[] {
  const names: WrittenName[] = [];
  for (const match of text.matchAll(EXPRESSION)) {
    const expression = match.slice(1).join('');
    const start = match.index + match[0].length - expression.length;
    // In the expression languages of Java, `${pet.name}` and `*{name}` call `getName`.
    const callsAccessors = match[2] !== undefined;
    const code = expression.replace(/"[^"]*"|'[^']*'/g, (quoted) => ' '.repeat(quoted.length));
    for (const { 1: dot, 2: name = '', index } of code.matchAll(NAME)) {
      const position = start + index;
      names.push({ name, qualifier: dot ? SOME_OBJECT : '', position });
      if (callsAccessors)
        for (const getter of accessorsOf(name)) names.push({ name: getter, qualifier: SOME_OBJECT, position });
    }
  }
  return names;
}
