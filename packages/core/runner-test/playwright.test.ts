import { test } from 'vitest';
import { expectToCatchABreak } from './javascript.js';
import { nodeModules } from './support.js';

test('Playwright catches a break', () =>
  expectToCatchABreak(
    { 'package.json': '{}', 'playwright.config.js': "module.exports = { reporter: 'html', workers: 1 };" },
    "const { test } = require('@playwright/test');",
    nodeModules('playwright', '@playwright/test@1'),
  ));
