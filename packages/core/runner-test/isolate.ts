// Toolchains keep their caches and their registries' addresses in the home folder, so only cograph's own state is moved.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const state = mkdtempSync(join(tmpdir(), 'cograph-state-'));
const INHERITED = /^(PROJECT_ROOT|GIT_|COGRAPH_|VITEST|VIRTUAL_ENV|NODE_ENV$|FORCE_COLOR)/;

for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];
Object.assign(process.env, {
  XDG_STATE_HOME: state,
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
});

afterAll(() => rmSync(state, { recursive: true, force: true }));
