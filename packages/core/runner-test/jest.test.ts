import { test } from 'vitest';
import { expectToCatchABreak } from './javascript.js';
import { nodeModules } from './support.js';

test('Jest catches a break, with the variables of the script and whatever the threshold for coverage', () =>
  expectToCatchABreak(
    {
      'package.json': JSON.stringify({
        scripts: { test: 'SHOP=open jest' },
        jest: { collectCoverage: true, coverageThreshold: { './unused.js': { lines: 100 } } },
      }),
    },
    "if (process.env.SHOP !== 'open') throw new Error('closed');",
    nodeModules('jest', 'jest@29'),
  ));
