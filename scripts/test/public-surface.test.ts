import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { brokenPromises } from '../surface/compare.mjs';
import { jsonFacts, schemaFacts } from '../surface/facts.mjs';
import { declarationFacts } from '../surface/library.mjs';

function factsOf(index, others = {}) {
  const folder = makeFolder({ 'index.d.ts': `${index}\nexport {};`, ...others });
  return [...new Set(declarationFacts({ '@cograph/core': join(folder, 'index.d.ts') }, ['lib.es5.d.ts']))].sort();
}

const RELEASED = `
  export type Level = 'low' | 'high';
  export interface Options { depth?: number; base: string; onStep?: (step: { done: number }) => void }
  export interface Tree { name: string; children: Tree[] }
  declare function methods(): {
    blast: (target: string, options?: Options) => Promise<{ risk: { level: Level; score?: number }; tree: Tree }>;
  };
  export type Project = ReturnType<typeof methods> & { root: string };
  export declare function openProject(): Project;`;

describe('the declarations', () => {
  const released = () => factsOf(RELEASED);
  const brokenBy = (before, after) => {
    expect(RELEASED).toContain(before);
    return brokenPromises(released(), factsOf(RELEASED.replace(before, after)));
  };

  test('are one fact a line, with exported types by name', () => {
    expect(released().filter((line) => /^(Project|Level)/.test(line))).toEqual([
      'Level: "high"',
      'Level: "low"',
      'Project.blast() -> await.risk.level: Level',
      'Project.blast() -> await.risk.score?: number',
      'Project.blast() -> await.tree: Tree',
      'Project.blast(0): string',
      'Project.blast(1)?: Options',
      'Project.root: string',
    ]);
  });

  test('give the same lines in other files, in another order, with other private names and as methods', () => {
    const api = `
      interface Answer { tree: Tree; risk: Danger }
      type Danger = { readonly score?: number; level: 'high' | 'low' };
      interface Rooted { root: string }
      export interface Project extends Rooted { blast(what: string, how?: Options): Promise<Answer> }
      export type Tree = { children: Array<Tree>; name: string };
      export interface Options { onStep?(progress: { done: number }): void; base: string; depth?: number }
      export type Level = Danger['level'];
      export declare const openProject: () => Project;
      export {};`;
    expect(factsOf("export * from './api/types.js';", { 'api/types.d.ts': api })).toEqual(released());
  });

  test.each([
    ['an optional key', 'depth?: number;', 'depth?: number; limit?: number;'],
    ['a key in a result', 'tree: Tree }', 'tree: Tree; complete: boolean }'],
    ['a key for a callback', 'done: number', 'done: number; total: number'],
    ['a member of a union', "'high'", "'high' | 'critical'"],
    ['an optional parameter', 'options?: Options', 'options?: Options, signal?: AbortSignal'],
    ['an input that becomes optional', 'base: string', 'base?: string'],
    ['a result that is always given', 'score?: number', 'score: number'],
  ])('may gain %s', (_name, before, after) => {
    expect(brokenBy(before, after)).toEqual([]);
  });

  test('may give a name to a type that had none, and spell out one that had', () => {
    const named = RELEASED.replace('{ level: Level; score?: number }', 'Risk').replace(
      'options?: Options',
      'options?: Options & { more?: boolean }',
    );
    const current = factsOf(`${named} export interface Risk { level: Level; score?: number }`);
    expect(current).toContain('Project.blast() -> await.risk: Risk');
    expect(current).toContain('Project.blast(1)?.depth?: number');
    expect(brokenPromises(released(), current)).toEqual([]);
  });

  test.each([
    ['export declare function openProject', 'declare function openProject', 'gone: openProject() ->: Project'],
    ["'low' | 'high'", "'high' | 'medium'", 'gone: Level: "low"'],
    ['score?: number', 'points?: number', 'gone: Project.blast() -> await.risk.score?: number'],
    ['name: string', 'name: number', 'gone: Tree.name: string'],
    ['options?: Options', 'options?: { base: string }', 'gone: Project.blast(1)?: Options'],
    ['depth?: number', 'depth: number', 'openProject() ->.blast(1).depth could be left out, and is required'],
    ['base: string', 'base: string; head: string', 'openProject() ->.blast(1).head could be left out, and is required'],
    ['openProject()', 'openProject(root: string)', 'openProject(0) could be left out, and is required'],
    ['root: string', 'root?: string', 'openProject() ->.root was always given, and is optional'],
  ])('may not turn `%s` into `%s`', (before, after, problem) => {
    expect(brokenBy(before, after)).toContain(problem);
  });
});

test("a tool's arguments may be spelled otherwise and become optional, but not required", () => {
  const tool = (parent, required) =>
    schemaFacts('tool move(arguments)', { type: 'object', properties: { parent }, required });
  const released = tool({ type: ['string', 'null'] }, []);
  expect(tool({ anyOf: [{ type: 'string' }, { type: 'null' }] }, [])).toEqual(released);
  expect(tool({ type: 'string', nullable: true }, [])).toEqual(released);
  expect(brokenPromises(tool({ type: 'string' }, ['parent']), released)).toEqual([]);
  expect(brokenPromises(released, tool({ type: 'string' }, ['parent']))).toEqual([
    'gone: tool move(arguments).parent?: null',
    'tool move(arguments).parent could be left out, and is required',
  ]);
});

test('a JSON key that was empty may be filled, and no key may go', () => {
  const answer = (value) => jsonFacts('cograph tests --json ->', value);
  const released = answer({ tests: ['a'], unknowns: [], base: null });
  expect(brokenPromises(released, answer({ tests: ['b'], unknowns: [{ line: 1 }], base: 'main', more: 1 }))).toEqual(
    [],
  );
  expect(brokenPromises(released, answer({ tests: [{ path: 'a' }], base: null }))).toEqual([
    'gone: cograph tests --json ->.tests[]: string',
    'gone: cograph tests --json ->.unknowns: present',
  ]);
});

test('a command may not gain an argument that it requires', () => {
  const released = ['cograph graph: command'];
  expect(brokenPromises(released, [...released, 'cograph graph(0)?: one word'])).toEqual([]);
  expect(brokenPromises(released, [...released, 'cograph graph(0): one word'])).toEqual([
    'cograph graph(0) could be left out, and is required',
  ]);
});
