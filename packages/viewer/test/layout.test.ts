import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedOf } from '#test/seeds.js';
import { CARD, widthOf } from '../src/graph/scene.js';
import { impactModel } from '../src/impact/model.js';
import { impactScene } from '../src/impact/scene.js';
import { projectFiles } from '../src/project/model.js';
import { projectScene } from '../src/project/scene.js';

const folder = fc.array(fc.constantFrom('a/', 'b/', 'c/', 'd/', 'e/'), { maxLength: 3 }).map((parts) => parts.join(''));
const files = fc
  .array(fc.record({ folder, isTest: fc.boolean(), other: fc.nat() }), { minLength: 1, maxLength: 400, size: 'max' })
  .map((all) => all.map((file, at) => ({ ...file, path: `${file.folder}${at}.ts` })));

function expectReadable({ cards, groups }, paths) {
  expect(cards.length).toBeLessThanOrEqual(55);
  const meet = (a, b) => Math.abs(a.x - b.x) < (widthOf(a) + widthOf(b)) / 2 && Math.abs(a.y - b.y) < CARD.height;
  expect(cards.filter((a) => !Number.isFinite(a.x + a.y) || cards.some((b) => a !== b && meet(a, b)))).toEqual([]);
  const drawn = cards.flatMap(({ id, hint }) => groups.get(id)?.items.map(({ path }) => path) ?? hint);
  expect(drawn.sort()).toEqual(paths.sort());
}

test('a blast radius of any shape has few cards, none overlapping, and each file in exactly one', () => {
  const property = fc.property(files, fc.nat(), (all, pick) => {
    const dependents = [];
    for (const { path, isTest, other } of all) {
      const parent = dependents[other % (dependents.length + 3)];
      const chain = [dependents.length, ...(parent?.chain ?? [])];
      dependents.push({ path, isTest, depth: chain.length, toPath: parent?.path ?? 'target.ts', chain });
    }
    const model = impactModel({
      target: 'target.ts',
      dependents,
      steps: dependents.map(({ path, toPath }) => [path, 1, '', toPath, '']),
      chains: dependents.map(({ chain }) => chain),
      tests: all.filter(({ isTest }) => isTest).map(({ path }) => path),
      tables: [],
      memories: [],
    });
    const visible = { dependents: [...model.dependents.values()], tables: [], memories: [] };
    const pinned = `file:${all[pick % all.length].path}`;
    const scene = impactScene(model, visible, { scopes: [], pinned, selected: pinned });
    expectReadable(scene, ['target.ts', ...all.map(({ path }) => path)]);
    expect(scene.wires.filter(({ lit }) => lit).map(({ from }) => from)).toContain(pinned);
  });
  fc.assert(property, { seed: seedOf(9), numRuns: 60 });
});

test('so has a project, whatever its cycles', () => {
  const property = fc.property(files, (all) => {
    const links = all.flatMap(({ other }, at) => [other, other >> 8].map((to) => [at, to % all.length, 1, 0]));
    const shown = projectFiles({
      files: all.map((file) => ({ ...file, roles: [], users: 1 })),
      links,
      uses: [],
      cycles: [],
    });
    expectReadable(
      projectScene(shown, () => true, { scopes: [], query: '' }),
      all.map(({ path }) => path),
    );
  });
  fc.assert(property, { seed: seedOf(9), numRuns: 40 });
});
