// In `class Cart : Basket, IPriced`, a method of `Basket` may implement `IPriced`, though neither of them names the other.

import type { FrameworkFile } from '../../model/framework-file.js';
import { symbolKey } from '../../model/traced.js';
import { classesIn, lineOf } from './types.js';

export function readStandIns(file: FrameworkFile): void {
  for (const type of classesIn(file)) {
    const [, base, ...others] = lineOf(file, type);
    if (!base || others.length === 0 || file.codeIn({ kind: 'symbol', ...base }).length === 0) continue;
    const ofBase = new Set(lineOf(file, base).map(symbolKey));
    const [own, inherited] = [type, base].map((one) => file.members(one, { withFields: true }));
    for (const promised of others.filter((one) => !ofBase.has(symbolKey(one)))) {
      for (const [name, { path, symbol }] of file.members(promised, { withFields: true })) {
        const used = inherited?.get(name);
        if (used && own?.get(name)?.symbol !== `${type.symbol}.${name}` && used.symbol !== symbol)
          file.use({ path, from: symbol, line: 0 }, used, { isCall: true, isPossible: true });
      }
    }
  }
}
