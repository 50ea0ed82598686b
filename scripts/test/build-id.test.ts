import { expect, test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { projectOf } from '#test/project.js';
import { buildId } from '../build-id.mjs';

const LIBRARY = {
  'package.json': '{ "dependencies": { "parser": "^1.0.0" } }',
  'node_modules/parser/package.json': '{ "version": "1.0.0" }',
  'src/deep/link.ts': 'one\ntwo\n',
};
const idWith = (files = {}) => buildId(makeFolder({ ...LIBRARY, ...files }));

test('the id follows the source and the installed parsers, and not the folder or its line endings', () => {
  expect(idWith({ 'src/deep/link.ts': 'one\r\ntwo\r\n' })).toBe(idWith());
  expect(idWith({ 'src/deep/link.ts': 'one\n' })).not.toBe(idWith());
  expect(idWith({ 'node_modules/parser/package.json': '{ "version": "1.0.1" }' })).not.toBe(idWith());
});

test('the built library names its index by the id', async () => {
  const { indexPath } = await (await projectOf({ 'a.ts': '' })).index();
  expect(indexPath).toContain(`index-${buildId()}.sqlite`);
});
