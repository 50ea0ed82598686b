import { test } from 'vitest';
import { expectToCatchABreak } from './javascript.js';
import { nodeModules } from './support.js';

test('Bun catches a break, with what it loads first and whatever the threshold for coverage', () =>
  expectToCatchABreak(
    {
      'package.json': '{ "devDependencies": { "bun": "1" } }',
      'bunfig.toml': '[test]\npreload = ["./open.js"]\ncoverage = true\ncoverageThreshold = 1.0\n',
      'open.js': 'globalThis.isOpen = true;\nexport function unused() {\n  return 1;\n}\n',
    },
    "const { test } = require('bun:test'); if (!globalThis.isOpen) throw new Error('closed');",
    nodeModules('bun', 'bun@1'),
  ));
