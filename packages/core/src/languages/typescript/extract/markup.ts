// The names and imports in a component's markup: `{#await import('./Chart.svelte')}`, `:src="require('./logo.png')"`.
import { type Ts, ts } from '../compiler.js';
import { blank } from '../markdown.js';
import type { FileContext } from './context.js';
import { noteMention, noteModuleCall } from './imports.js';
import { isModuleCall, literalText } from './syntax.js';

const CALL = String.raw`(?<![\w.@$-])(?:import(?:\.meta\.glob)?|require(?:\.context)?|Astro\.glob)\s*\(`;
const VUE_DIRECTIVE = String.raw`(?<=[\s(,])(?:v-|[:@#])[^\s="'<>]*\s*=\s*(?:"[^"]*"|'[^']*')`;
/** A template string without placeholders is taken whole, since it often holds an example. */
const LANDMARK = new RegExp(`(${CALL})|(${VUE_DIRECTIVE})|[{}]|\`[^\`$]*\``, 'g');
const PARENTHESIS = /"[^"\n]*"|'[^'\n]*'|`[^`]*`|[()]/g;

/** Undefined if the call that starts here is never closed. */
function endOfCall(markup: string, start: number): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of markup.slice(start).matchAll(PARENTHESIS)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth === 0) return start + index + 1;
  }
  return undefined;
}

/** Where the calls start that stand in an expression, between braces or in a directive. The rest is text. */
function callStarts(markup: string): number[] {
  const starts: number[] = [];
  let depth = 0;
  for (const { 0: token, 1: call, 2: directive, index } of markup.matchAll(LANDMARK)) {
    if (directive) starts.push(...[...directive.matchAll(new RegExp(CALL, 'g'))].map((inner) => index + inner.index));
    else if (call && depth > 0) starts.push(index);
    else if (token === '{') depth++;
    else if (token === '}' && depth > 0) depth--;
  }
  return starts;
}

/** The markup as a program of those calls alone, each in its place. */
function callsIn(markup: string): string {
  let code = '';
  for (const start of callStarts(markup)) {
    const end = start < code.length ? undefined : endOfCall(markup, start);
    if (end !== undefined)
      code += `${blank(markup.slice(code.length, start)).replace(/ (?=\n*$)/, ';')}${markup.slice(start, end)}`;
  }
  return code;
}

/** The names that stand by themselves in a Vue template's expressions, each with its position. */
export function namesInVueMarkup(markup: string): [name: string, position: number][] {
  const expressions = markup.matchAll(new RegExp(String.raw`${VUE_DIRECTIVE}|\{\{[\s\S]*?(?:\}\}|$)`, 'g'));
  return [...expressions].flatMap(({ 0: text, index }) => {
    const start = text.startsWith('{') ? 0 : text.indexOf('=');
    const names = text.slice(start).matchAll(/(?<![\w$.])[A-Za-z_$][\w$]*/g);
    return [...names].map((name): [string, number] => [name[0], index + start + name.index]);
  });
}

export function noteMarkupImports(component: FileContext, markup: string): void {
  const code = new RegExp(CALL).test(markup) ? callsIn(markup) : '';
  if (!code) return;
  const source = ts.createSourceFile(component.path, code, ts.ScriptTarget.Latest, true, ts.ScriptKind.TS);
  // Markup sees the constants of the script.
  Object.assign(source, { parent: component.source });
  const file = { ...component, lineOf: (node: Ts.Node): number => component.lineAt(node.getStart(source)) };
  for (const statement of source.statements) {
    const call = ts.isExpressionStatement(statement) ? statement.expression : statement;
    if (!ts.isCallExpression(call)) continue;
    const specifier = literalText(call.arguments[0]);
    if (!isModuleCall(call as Ts.Node)) {
      noteMention(file, call, 'default');
      continue;
    }
    noteModuleCall(file, call, 'default');
    if (specifier === undefined) continue;
    const target = file.make('module', specifier);
    file.facts.references.push({ from: 'default', kind: 'references', line: file.lineOf(call), target, written: 1 });
  }
}
