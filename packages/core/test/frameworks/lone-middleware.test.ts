import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

test('middleware is reached by tests whose requests come to no known route', async () => {
  const request = (url: string) => `import { app } from './app';\napp.listen();\ntest('a', () => fetch('${url}'));`;
  const project = await projectOf({
    'package.json': '{ "dependencies": { "express": "5" } }',
    'code.ts': 'export function log() {}\nexport function graph() {}\nexport function list() {}',
    'app.ts': `import express from 'express';
import { graph, list, log } from './code';
export const app = express();
app.use(log);
app.use('/graphql', graph);
app.get('/notes', list);`,
    'graph.test.ts': request('/graphql'),
    'notes.test.ts': request('/notes'),
  });
  expect((await project.tests(['log'])).tests).toEqual(['graph.test.ts', 'notes.test.ts']);
  expect((await project.tests(['graph'])).tests).toContain('graph.test.ts');
});
