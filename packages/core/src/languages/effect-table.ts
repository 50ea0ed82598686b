import type { EffectKind } from '../api/types/data.js';
import type { Effect, Language } from '../model/language.js';

/**
 * Classifies by the dotted path from a module to its member; the first pattern that matches decides. A pattern's
 * group `name` is the environment variable.
 */
export function effectsByPath(rows: readonly [EffectKind | undefined, RegExp][]): NonNullable<Language['effectOf']> {
  return (module, members): Effect | undefined => {
    const path = [...(module === 'global' ? [] : [module]), ...members].join('.');
    for (const [kind, pattern] of rows) {
      const match = pattern.exec(path);
      if (match) return kind && { kind, name: match.groups?.name ?? path };
    }
    return undefined;
  };
}
