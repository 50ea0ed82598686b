import type { FrameworkFile } from '../../model/framework-file.js';
import { anyOf, type Given, HOLE } from '../../model/traced.js';

/** `{id:int?}` and `{page=1}` become `{id}` and `{page}`, and `{**rest}` becomes `{*rest}`. */
export const plainTemplate = (template: string): string =>
  template.replace(/\{(\*?)\*?(\w+)(?:\{\{|\}\}(?!\/|$)|[^{}])*\}/g, '{$1$2}');

/** A pattern that a caller has yet to fill is passed on as it is. */
export function patternOf(file: FrameworkFile, pattern: Given): Given {
  const texts = file.texts(pattern);
  return texts.length === 0 || texts.some((text) => text.includes(HOLE)) ? pattern : anyOf(...texts.map(plainTemplate));
}
