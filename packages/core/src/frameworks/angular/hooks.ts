// What has to be known of Angular as a file is first read: what `inject` gives, and the names that templates go by.

import { ts } from '../../languages/typescript/compiler.js';
import { instanceOf, typeOfNode } from '../../languages/typescript/extract/types.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import type { Term } from '../../model/sites.js';
import { declarableKey, keysOfSelector } from './selectors.js';

function textAt(options: Term | undefined, key: string): string {
  const at = options?.[0] === 'object' ? (options as readonly unknown[]).indexOf(key, 1) : -1;
  const value = at < 0 ? undefined : (options?.[at + 1] as Term);
  return value?.[0] === 'text' ? value[1] : '';
}

export const angularHooks: TypeScriptHooks = {
  lifecycleMethods: /^ng[A-Z]\w+$/,
  resultOfCall(file, { expression, arguments: [token], typeArguments }) {
    const name = ts.isPropertyAccessExpression(expression) ? expression.name : expression;
    if (!token || !ts.isIdentifier(name) || name.text !== 'inject') return undefined;
    // `inject` or `TestBed.inject`.
    const imported = valueOfNode(file, ts.isPropertyAccessExpression(expression) ? expression.expression : expression);
    const module = imported[0] === 'member' ? imported[1] : imported;
    if (module[0] !== 'module' || !module[1].startsWith('@angular/core')) return undefined;
    return typeArguments?.[0] ? typeOfNode(file, typeArguments[0]) : instanceOf(file, valueOfNode(file, token));
  },
  finish({ facts: { imports, sites, provides } }) {
    if (!imports.some(({ specifier }) => specifier === '@angular/core')) return;
    for (const { name, from, term } of sites.decorators) {
      const options = term[4] as Term | undefined;
      if (name === 'Pipe') provides.push([declarableKey(`|${textAt(options, 'name')}`), from]);
      else if (name === 'Component' || name === 'Directive')
        for (const key of keysOfSelector(textAt(options, 'selector'))) provides.push([declarableKey(key), from]);
    }
  },
};
