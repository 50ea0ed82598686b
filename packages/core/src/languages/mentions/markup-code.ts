// The names in markup that a compiler turns into code: Razor, Web Forms and XAML.

import { ANY_HOLDER } from '../../model/mentions.js';
import type { WrittenName } from './values.js';

export const COMPILED_MARKUP = /^\.(razor|cshtml|a?xaml|aspx|ascx|master)$/;

/** Text between two tags, with nothing in it that code would need, is for people. */
const NO_CODE = /@\*.*?\*@|<!--.*?-->|(?<=<[a-z][^<>]*>)[^<>@;=(){}]+(?=<\/?[a-z])/gs;
const NAME = /(?<![\w-])(?:[A-Z]|_[a-z])\w*/g;

/** Its code may stand anywhere, so every name that a type or a member could have counts. */
export function namesInCompiledMarkup(text: string): WrittenName[] {
  const code = text.replace(NO_CODE, (words) => ' '.repeat(words.length));
  return [...code.matchAll(NAME)].map(({ 0: name, index }) => ({ name, qualifier: ANY_HOLDER, position: index }));
}
