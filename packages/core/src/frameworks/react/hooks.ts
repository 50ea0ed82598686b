// What has to be known of class components as a file is first read.

import { typeOfNode } from '../../languages/typescript/extract/types.js';
import { valueOfNode } from '../../languages/typescript/extract/values.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { type Expr, UNKNOWN } from '../../model/expr.js';
import { REACT } from './packages.js';

const isFromReact = (value: Expr): boolean =>
  value[0] === 'member' ? isFromReact(value[1]) : value[0] === 'module' && REACT.test(value[1]);

export const reactHooks: TypeScriptHooks = {
  lifecycleMethods: /^(render|component[A-Z]\w+|shouldComponentUpdate|getDerived\w+)$/,
  inheritedFields(file, { expression, typeArguments = [] }) {
    const base = valueOfNode(file, expression);
    if (base[0] !== 'member' || !/^(Pure)?Component$/.test(base[2]) || !isFromReact(base)) return undefined;
    const fields = ['props', 'state'].map((name, at): [string, Expr] => [name, typeOfNode(file, typeArguments[at])]);
    return fields.filter(([, value]) => value !== UNKNOWN);
  },
};
