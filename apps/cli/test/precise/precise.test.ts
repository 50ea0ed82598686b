import { expect, test } from 'vitest';
import { cograph, cographJson } from '#test/cli.js';
import { makeRepo } from '#test/folders.js';

test('--precise settles a possible caller, and the process ends', { timeout: 60_000 }, () => {
  const root = makeRepo({
    'repo.ts': `export class Repo { save() {} load() {} }\nexport class Draft { save() {} }\nexport const make = <T>(build: () => T) => build();`,
    'main.ts': `import { Draft, make, Repo } from './repo';\nmake(() => new Repo()).save();\nmake(() => new Draft()).save();\nmake(() => new Repo()).load();`,
  });
  expect(cograph(root, ['callers', 'Repo.save']).stdout).toContain('--precise');
  expect(cographJson(root, 'callers', 'Repo.save', '--precise').callers).toMatchObject([
    { line: 2, confidence: 'exact' },
  ]);
  // A native checker that failed would give way to the other, with a warning.
  expect(cograph(root, ['callers', 'Repo.save', '--precise']).stderr).toBe('');
  const ofFile = cographJson(root, 'callers', 'repo.ts', '--precise').callers;
  expect(
    ofFile
      .filter(({ callee }) => callee.includes('.', 8))
      .map(({ line, callee, confidence }) => `${line} ${callee} ${confidence}`),
  ).toEqual(['2 repo.ts#Repo.save exact', '3 repo.ts#Draft.save exact', '4 repo.ts#Repo.load exact']);
});

test('the type checker is not advised for a language that it cannot read', () => {
  const root = makeRepo({ 'a.py': 'class A:\n    def save(self): ...\ndef use(x): x.save()\n' });
  const { stdout } = cograph(root, ['callers', 'A.save']);
  expect(stdout).toContain('1 possible');
  expect(stdout).not.toContain('precise');
});
