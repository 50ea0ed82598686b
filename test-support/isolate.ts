// Keeps every test, and each process that it starts, away from the developer's own settings and state.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { stateFolder } from '../packages/core/src/support/state-folder.js';

const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'cograph-home-')));
const INHERITED =
  /^(PROJECT_ROOT|MEMORY_FILE_PATH|EMBEDDING_|OPENAI_|OLLAMA_|XDG_|GIT_|COGRAPH_|FORCE_COLOR|CLAUDE_|CODEX_|PORT_|NODE_EXTRA_CA_CERTS)/;

for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, 'AppData', 'Roaming'),
  LOCALAPPDATA: join(home, 'AppData', 'Local'),
  // Many tests compare an index with a fresh build of a copy, which must owe nothing to it.
  COGRAPH_STARTERS: 'off',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
});

// Each file has a new home, where it would compile TypeScript's parser anew. One cache serves them all.
const compiled = fileURLToPath(new URL('../node_modules/.cache/compiled-for-tests', import.meta.url));
const state = stateFolder();
for (const folder of [compiled, state]) mkdirSync(folder, { recursive: true });
symlinkSync(compiled, join(state, 'compiled'), 'junction');

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
