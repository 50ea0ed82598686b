// From a file's terms to values, by binding their names.

import type { Expr } from '../../model/expr.js';
import type { Term } from '../../model/sites.js';
import { ABSENT, memberOf, symbolKey, type Traced, UNTRACED } from '../../model/traced.js';
import { evaluate } from '../evaluate/evaluate.js';
import { resolveSpecifier } from '../evaluate/exports.js';
import { unwrapModule } from '../evaluate/modules.js';
import type { Value } from '../evaluate/values.js';
import { type Linking, refuel } from '../linking.js';
import type { Module } from '../world.js';

export function tracedValue(linking: Linking, written: Value): Traced {
  const value = unwrapModule(linking, written);
  switch (value.kind) {
    case 'symbol':
    case 'instance':
      return { kind: value.kind, path: value.module.path, symbol: value.symbol.name };
    case 'external': {
      const typeArguments = value.typeArguments?.map((type) => tracedValue(linking, type));
      return {
        kind: 'foreign',
        module: value.name,
        name: value.members.join('.'),
        ...(typeArguments && { typeArguments }),
      };
    }
    case 'module':
      return value.files[0] ? { kind: 'module', path: value.files[0] } : UNTRACED;
    case 'either': {
      const parts = value.options.map((option) => tracedValue(linking, option)).filter((part) => part !== UNTRACED);
      return parts.length > 1 ? { kind: 'either', parts } : (parts[0] ?? UNTRACED);
    }
    default:
      return UNTRACED;
  }
}

export function tracedExpr(linking: Linking, module: Module, expr: Expr): Traced {
  if (expr[0] === 'unknown' || expr[0] === 'builtin') return UNTRACED;
  refuel(linking);
  return tracedValue(linking, evaluate(linking, module, expr));
}

/** What a name holds that is imported from a file of data, whole or as one of its keys. */
function dataNamed(linking: Linking, module: Module, expr: Expr): Traced | undefined {
  const [holder, key] = expr[0] === 'member' ? [expr[1], expr[2]] : [expr, 'default'];
  if (holder[0] !== 'module') return undefined;
  const found = resolveSpecifier(linking.world, module, holder[1]);
  const [path] = found.kind === 'files' ? found.files : [];
  const data = path === undefined ? undefined : module.language.importedData?.(path, linking.world);
  return data && (key === 'default' ? data : memberOf(data, key));
}

/** After `module.exports = db`, the linker gives `db` for a name that it does not find there. That is a member of it. */
function unlistedExport(linking: Linking, module: Module, expr: Expr, value: Traced): Traced | undefined {
  if (value.kind !== 'symbol' || expr[0] !== 'member' || expr[1][0] !== 'module') return undefined;
  if (expr[2] === 'default' || expr[2] === value.symbol) return undefined;
  const whole = tracedExpr(linking, module, expr[1]);
  return whole.kind === 'symbol' && symbolKey(whole) === symbolKey(value) ? memberOf(value, expr[2]) : undefined;
}

export type Bind = (module: Module, term: Term) => Traced;

export function binder(linking: Linking): Bind {
  const bound = new Map<Term, Traced>();
  const compute = (module: Module, term: Term): Traced => {
    const of = (part: unknown): Traced => bind(module, part as Term);
    const { path } = module;
    switch (term[0]) {
      case 'text':
        return { kind: 'text', value: term[1] };
      case 'join':
      case 'list':
      case 'either':
      case 'first':
        return { kind: term[0], parts: term.slice(1).map(of) };
      case 'object': {
        const entries: [string, Traced][] = [];
        for (let at = 1; at < term.length; at += 2) entries.push([term[at] as string, of(term[at + 1])]);
        return { kind: 'object', entries };
      }
      case 'name': {
        const value = tracedExpr(linking, module, term[2]);
        return value === UNTRACED
          ? (dataNamed(linking, module, term[2]) ?? { kind: 'unknown', written: term[1] })
          : (unlistedExport(linking, module, term[2], value) ?? value);
      }
      case 'parameter': {
        const [, id, position, name, type, fallback] = term;
        return {
          kind: 'parameter',
          owner: `${path}#${id}`,
          position: Number(position),
          name,
          type: tracedExpr(linking, module, type),
          fallback: of(fallback),
        };
      }
      case 'this':
        return { kind: 'this', path, symbol: term[1] };
      case 'member': {
        const [holder, typed] = [of(term[1]), tracedExpr(linking, module, term[3])];
        return holder.kind === 'module' && typed !== UNTRACED
          ? typed
          : { kind: 'member', holder, name: term[2], typed };
      }
      case 'element':
        return { kind: 'element', list: of(term[1]) };
      case 'call':
        return {
          kind: 'call',
          id: `${path}#${term[1]}`,
          callee: of(term[2]),
          keywords: of(term[3]),
          args: term.slice(4).map(of),
        };
      case 'function': {
        const [symbol = '', number] = term[1].split('~');
        return {
          kind: 'function',
          id: `${path}#${term[1]}`,
          home: { path, symbol },
          isInline: number !== undefined,
          returns: of(term[2]),
          closure: [],
        };
      }
      default:
        return term[0] === 'absent' ? ABSENT : UNTRACED;
    }
  };
  const bind: Bind = (module, term) => {
    let value = bound.get(term);
    if (!value) {
      value = compute(module, term);
      bound.set(term, value);
    }
    return value;
  };
  return bind;
}
