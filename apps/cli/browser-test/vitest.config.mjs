import { fileURLToPath } from 'node:url';
import base from '../../../vitest.config.mjs';

export default {
  ...base,
  root: fileURLToPath(new URL('../../..', import.meta.url)),
  test: {
    ...base.test,
    projects: undefined,
    include: ['apps/cli/browser-test/*.test.ts'],
    expect: { poll: { timeout: 30_000 } },
  },
};
