import { join } from 'node:path';
import type { Elsewhere, LinkOptions, Project } from '@cograph/core';
import { commitAll, type Files, git, makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

/** Repositories side by side, each linked to the next. */
export async function chainOf<Name extends string>(repositories: Record<Name, Files>, options: LinkOptions = {}) {
  const top = makeFolder();
  const projects = {} as Record<Name, Project>;
  let previous: Project | undefined;
  for (const [name, files] of Object.entries<Files>(repositories)) {
    const root = join(top, name);
    writeFiles(root, files);
    git(root, 'init', '-q', '-b', 'main');
    commitAll(root, root);
    await previous?.link(root, options);
    previous = await openAt(root);
    projects[name as Name] = previous;
  }
  return projects;
}

/** Such as `web/src/a.ts:3 load`, with a question mark if it is only possible. */
export const placesIn = ({ elsewhere }: { elsewhere: Elsewhere[] }) =>
  elsewhere.map(
    ({ repository, path, line, symbol, confidence }) =>
      `${repository.split(/[\\/]/).at(-1)}/${path}:${line} ${symbol}${confidence === 'possible' ? '?' : ''}`,
  );

export const brokenIn = (answer: { elsewhere: Elsewhere[] }) =>
  answer.elsewhere.flatMap(({ path, line, broken }) => (broken ? `${path}:${line} ${broken}` : []));

export const manifest = (fields: object) => JSON.stringify(fields);

export const server = (path = '/api/users') => `import express from 'express';
import { listUsers, listTeams } from './handlers';
const app = express();
app.get('${path}', listUsers);
app.get('/api/teams', listTeams);
`;

export const API = {
  'package.json': manifest({ name: 'api', private: true, dependencies: { express: '5' } }),
  'server.ts': server(),
  'handlers.ts': `import { query } from './query';
export function listUsers() { return query(); }
export function listTeams() { return []; }
`,
  'query.ts': 'export function query() { return [1]; }\n',
};

export const CLIENT = {
  'package.json': manifest({ name: '@acme/client', version: '1.2.0', main: 'dist/index.js' }),
  'src/index.ts': "export * from './client';\nexport type { User } from './user';\n",
  'src/user.ts': 'export interface User { name: string }\n',
  'src/client.ts': `import type { User } from './user';
export class Client {
  constructor(private base: string) {}
  async users(): Promise<User[]> { return (await fetch(\`\${this.base}/api/users\`)).json(); }
  async teams() { return fetch(\`\${this.base}/api/teams\`); }
  async ping() { return fetch(\`\${this.base}/api/ping\`); }
}
`,
};

export const WEB = {
  'package.json': manifest({ name: 'web', private: true, dependencies: { '@acme/client': '^1.0.0' } }),
  'src/api.ts': "import { Client } from '@acme/client';\nexport const api = new Client('');\n",
  'src/users.ts': "import { api } from './api';\nexport function usersScreen() {\n  return api.users();\n}\n",
  'src/teams.ts': "import { api } from './api';\nexport function teamsScreen() {\n  return api.teams();\n}\n",
  'src/main.ts': "import { usersScreen } from './users';\nexport function main() { usersScreen(); }\n",
  'src/row.ts':
    "import type { User } from '@acme/client';\nexport function row(user: User) {\n  return user.name;\n}\n",
};
