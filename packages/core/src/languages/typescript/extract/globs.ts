// The calls that a bundler expands to many imports: `import.meta.glob` and `require.context`.
import type { ImportFact } from '../../../model/facts.js';
import { Kind, type Ts, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { findDeclaration } from './scopes.js';
import { literalText, nameText, uncast } from './syntax.js';

export const GLOB_CALL = /^(import\.meta\.(glob(Eager)?|webpackContext)|Astro\.glob|require\.context)$/;

type Glob = Pick<ImportFact, 'specifier' | 'except' | 'filter'>;

/** The expression itself, or the one that a constant was given. */
function written(file: FileContext, node: Ts.Node | undefined): Ts.Node | undefined {
  const inner = node && uncast(node);
  const declaration = inner && ts.isIdentifier(inner) ? findDeclaration(file, inner.text, inner, 'value') : undefined;
  const isConstant =
    declaration && ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
  return isConstant && declaration.initializer ? uncast(declaration.initializer) : inner;
}

function optionOf(file: FileContext, options: Ts.Node | undefined, name: string): Ts.Node | undefined {
  if (!options || !ts.isObjectLiteralExpression(options)) return undefined;
  const property = options.properties.find((one) => nameText(one.name) === name);
  return property && written(file, ts.isPropertyAssignment(property) ? property.initializer : property.name);
}

/** Undefined if any part is computed. */
function viteGlobs(file: FileContext, [patterns, options]: (Ts.Node | undefined)[]): Glob[] | undefined {
  const nodes = patterns && ts.isArrayLiteralExpression(patterns) ? patterns.elements : [patterns];
  const globs = nodes.flatMap((node) => literalText(written(file, node)) ?? []);
  const baseOption = optionOf(file, options, 'base');
  const base = literalText(baseOption);
  if (globs.length < nodes.length || (baseOption && base === undefined)) return undefined;
  const placed = (glob: string): string =>
    base && /^\.\.?\//.test(glob) ? `${base.replace(/\/$/, '')}/${glob}` : glob;
  const except = globs.filter((glob) => glob.startsWith('!')).map((glob) => placed(glob.slice(1)));
  return globs.filter((glob) => !glob.startsWith('!')).map((glob) => ({ specifier: placed(glob), except }));
}

function webpackGlobs(file: FileContext, [path, second, third]: (Ts.Node | undefined)[]): Glob[] | undefined {
  const folder = literalText(path)?.replace(/\/$/, '');
  if (folder === undefined) return undefined;
  const recursive = optionOf(file, second, 'recursive') ?? second;
  const regExp = optionOf(file, second, 'regExp') ?? third;
  const filter = regExp && ts.isRegularExpressionLiteral(regExp) ? regExp.text : undefined;
  return [
    {
      specifier: `${folder.replace(/[[\]{}]/g, '\\$&')}/${recursive?.kind === Kind.FalseKeyword ? '*' : '**'}`,
      filter,
    },
  ];
}

/** `callee` matches `GLOB_CALL`. */
export function noteGlobCall(file: FileContext, node: Ts.CallExpression, callee: string, from: string): void {
  const args = node.arguments.map((argument) => written(file, argument));
  const globs = (/context$/i.test(callee) ? webpackGlobs : viteGlobs)(file, args);
  const line = file.lineOf(node);
  for (const glob of globs ?? []) file.facts.imports.push({ ...glob, kind: 'pattern', line, from });
  if (!globs)
    file.facts.unknowns.push({
      code: 'computed_import',
      line,
      reason: `calls ${callee} with a computed path`,
      scope: 'unimported',
    });
}
