// Keeps every test, and each process that it starts, away from the developer's own settings and state.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'cograph-home-')));
const INHERITED =
  /^(PROJECT_ROOT|MEMORY_FILE_PATH|EMBEDDING_|OPENAI_|OLLAMA_|XDG_|GIT_|COGRAPH_|FORCE_COLOR|CLAUDE_|CODEX_|PORT_)/;

for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, 'AppData', 'Roaming'),
  LOCALAPPDATA: join(home, 'AppData', 'Local'),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
});

afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
