import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readManifest, TOP, workspacePackages } from '../workspace.mjs';

const targetsOf = (value) => (typeof value === 'string' ? [value] : Object.values(value).flatMap(targetsOf));

test.each(workspacePackages())('$path has all that its manifest promises', ({ folder, manifest }) => {
  const { engines, version } = readManifest(TOP);
  expect(manifest).toMatchObject({ engines, version });
  const promised = ['README.md', ...manifest.files, ...targetsOf(manifest.exports), ...targetsOf(manifest.bin ?? {})];
  expect(promised.filter((path) => !existsSync(join(folder, path)))).toEqual([]);
});

test.each(['apps/blast-mcp', 'apps/context-mcp'])("%s's server.json agrees with its package", (path) => {
  const { name, version, mcpName } = readManifest(join(TOP, path));
  const server = JSON.parse(readFileSync(join(TOP, path, 'server.json'), 'utf8'));
  expect(server).toMatchObject({ name: mcpName, version, packages: [{ identifier: name, version }] });
  expect(server.description.length).toBeLessThanOrEqual(100);
});

test("an install from git has only the root's dependencies, so they are exactly those of the packages", () => {
  const outside = ({ dependencies, optionalDependencies }) =>
    Object.entries({ ...dependencies, ...optionalDependencies })
      .filter(([, range]) => !range.startsWith('workspace:'))
      .map(([name, range]) => `${name} ${range}`);
  const needed = workspacePackages().flatMap(({ manifest }) => outside(manifest));
  expect(new Set(outside(readManifest(TOP)))).toEqual(new Set(needed));
});
