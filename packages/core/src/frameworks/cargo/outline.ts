// The tests and the `mod` declarations of one Rust file, with the conditions under which each is compiled.

import { declaredFile, declaredModule } from '../../languages/rust/resolve.js';
import type { Workspace } from '../../model/language.js';
import type { Condition } from '../source-text/conditions.js';
import { rustTokens } from '../source-text/rust-items.js';
import { allTokens, beside, is, splitAt, type Token } from '../source-text/tokens.js';
import { conditionsOf } from './cfg.js';

export interface Scope {
  /** The path of modules from the file's own. */
  names: string[];
  conditions: Condition[];
}

export interface Outline {
  /** What the whole file says with `#![cfg]`. */
  conditions: Condition[];
  tests: Condition[];
  /** Macros that are called where an item may stand, and so may declare tests. */
  macros: { condition: Condition; isInTestModule: boolean }[];
  modules: (Scope & { file: string })[];
}

const TEST_ATTRIBUTE =
  /^(test|rstest|test_(case|matrix)|quickcheck|proptest|bench|apply|parameterized|gtest|\w+_test)$/;
const DECLARES_NO_TEST =
  /^(macro_rules|lazy_static|thread_local|task_local|bitflags|cfg_if|pin_project|compile_error|\w*assert\w*|setup_scaffolding)$/;

function marksTest(tokens: readonly Token[]): boolean {
  if (is(tokens[0], 'cfg_attr'))
    return splitAt(tokens[1]?.parts ?? [], ',')
      .slice(1)
      .some(marksTest);
  const end = tokens.findIndex((token) => token.kind !== 'name' && !is(token, '::'));
  return TEST_ATTRIBUTE.test(tokens.at(end < 0 ? -1 : end - 1)?.text ?? '');
}

const innerAttributes = ({ parts }: Token): Token[] =>
  parts.filter((token) => is(token, '[') && is(beside(token, -1), '!') && is(beside(token, -2), '#'));

function filesOfModule(workspace: Workspace, path: string, names: readonly string[], attributes: Token[]): string[] {
  const moved = allTokens(attributes).flatMap((token) => (is(token, 'path') ? (beside(token, 2)?.text ?? []) : []));
  const isAlwaysMoved = attributes.some(({ parts }) => is(parts[0], 'path'));
  const places = isAlwaysMoved ? moved : [names.at(-1), ...moved];
  return places.flatMap(
    (place) => declaredFile(workspace, declaredModule([...names.slice(0, -1), place].join('/')), path) ?? [],
  );
}

export function outlineOf(workspace: Workspace, path: string): Outline {
  return workspace.memo(`rust outline ${path}`, () => {
    const root = rustTokens({ workspace }, path);
    const outline: Outline = { conditions: conditionsOf(innerAttributes(root)), tests: [], macros: [], modules: [] };

    function readItems(group: Token, { names, conditions: outer }: Scope, isInTestModule: boolean): void {
      const around = [...outer, ...conditionsOf(innerAttributes(group))];
      let attributes: Token[] = [];
      for (const token of group.parts) {
        if (token.kind !== 'group' && !is(token, ';')) continue;
        const [before, earlier] = [beside(token, -1), beside(token, -2)];
        const conditions = [...around, ...conditionsOf(attributes)];
        const isForTests = isInTestModule || allTokens(attributes).some((one) => is(one, 'test'));
        if (is(token, '[') && is(before, '#')) attributes.push(token);
        else if (is(earlier, 'mod') && before) {
          const scope = { names: [...names, before.text], conditions };
          if (is(token, '{')) readItems(token, scope, isForTests);
          else
            for (const file of filesOfModule(workspace, path, scope.names, attributes))
              outline.modules.push({ ...scope, file });
        } else if (is(before, '!') && earlier?.kind === 'name' && token.kind === 'group') {
          const isValue =
            group.parts.slice(0, token.at).findLast((one) => is(one, ';') || is(one, '{') || is(one, '='))?.text ===
            '=';
          if (!isValue && !DECLARES_NO_TEST.test(earlier.text))
            outline.macros.push({ condition: { all: conditions }, isInTestModule: isForTests });
          // `cfg_if!` has its items in blocks.
          const bodies = is(earlier, 'cfg_if') ? token.parts.filter((one) => is(one, '{')) : [token];
          for (const body of isValue ? [] : bodies) readItems(body, { names, conditions }, isForTests);
        } else if (is(token, '{') && attributes.some(({ parts }) => marksTest(parts)))
          outline.tests.push({ all: conditions });
        if (is(token, ';') || is(token, '{')) attributes = [];
      }
    }

    readItems(root, { names: [], conditions: [] }, false);
    return outline;
  });
}
