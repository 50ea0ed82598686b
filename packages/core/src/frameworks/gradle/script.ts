// A script in Groovy or Kotlin as a flat list of statements, so that `test { exclude 'x' }` reads as `test.exclude('x')` does.

import type { TestProject } from '../../model/runner.js';
import { is, type Token, tokensOf } from '../source-text/tokens.js';

/** Its names and strings, after those of the blocks around it. */
export type Statement = readonly Token[];

const CONTINUES = /^[,=+.]$/;
const lastLine = (token: Token): number => token.parts.map(lastLine).at(-1) ?? token.line;

const wordsIn = (token: Token): Token[] =>
  token.kind === 'group' ? token.parts.flatMap(wordsIn) : token.kind === 'other' ? [] : [token];

function statementsIn(block: Token, around: Statement): Statement[] {
  const statements: Statement[] = [];
  let words: Token[] = [];
  const end = (): void => {
    if (words.length > 0) statements.push([...around, ...words]);
    words = [];
  };
  for (const [at, token] of block.parts.entries()) {
    const before = block.parts[at - 1];
    const goesOn =
      !before ||
      token.line === lastLine(before) ||
      (before.kind === 'other' && CONTINUES.test(before.text)) ||
      is(token, '.') ||
      is(token, '{');
    if (is(token, ';') || !goesOn) end();
    if (is(token, '{')) {
      const header = [...around, ...words];
      end();
      statements.push(...statementsIn(token, header));
    } else words.push(...wordsIn(token));
  }
  end();
  return statements;
}

export const statementsOf = (project: TestProject, path: string): Statement[] =>
  project.memo(`gradle script ${path}`, () => statementsIn(tokensOf(project.read(path) ?? '', 'Gradle'), []));

export const indexOfName = (statement: Statement, names: RegExp): number =>
  statement.findIndex(({ kind, text }) => kind === 'name' && names.test(text));

export const hasName = (statement: Statement, names: RegExp): boolean => indexOfName(statement, names) >= 0;

/** The strings after a name. Empty if the statement lacks it. */
export function stringsAfter(statement: Statement, names: RegExp): string[] {
  const at = indexOfName(statement, names);
  return at < 0 ? [] : statement.slice(at).flatMap(({ kind, text }) => (kind === 'string' ? [text] : []));
}

const PLUMBING =
  /^(val|def|by|tasks?|project|sourceSets|testing|suites|register(ing)?|creat(e|ing)|maybeCreate|named|get(ByName|ting)?|existing|configure(Each)?|withType|all|Test|JvmTestSuite|class|java)$/;

/** The first word that says what is configured: `it` in `tasks.register<Test>("it")`. */
export const subjectOf = (statement: Statement): string | undefined =>
  statement.find(({ kind, text }) => kind === 'string' || !PLUMBING.test(text))?.text;

/** A path as a script writes it, without the variable for the folder that it starts from. */
export const plainPath = (text: string): string =>
  text.replace(/^\$\{?(project\.)?(projectDir|rootDir|settingsDir)\}?\//, '');
