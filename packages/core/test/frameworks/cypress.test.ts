import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manifest, SETUP, suiteOf } from './javascript-runners.js';

test('end-to-end and component specs have their own commands and support files', async () => {
  const { commands, governedBy } = await suiteOf(
    {
      'package.json': manifest({ test: 'jest', e2e: 'cypress run --browser chrome --record' }),
      'cypress.config.ts':
        "export default { e2e: { specPattern: 'e2e/**/*.spec.ts', excludeSpecPattern: '*.old.*' }, component: {} };",
      'cypress/support/e2e.ts': SETUP,
    },
    ['e2e/a,(b).spec.ts', 'e2e/c.spec.ts', 'src/d.cy.tsx'],
  );
  expect(commands).toEqual([
    '.: npx --no -- cypress run --component --browser chrome --spec src/d.cy.tsx',
    '.: npx --no -- cypress run --e2e --browser chrome --spec e2e/a??b?.spec.ts,e2e/c.spec.ts',
  ]);
  expect(await governedBy('cypress/support/e2e.ts')).toEqual(['e2e/a,(b).spec.ts', 'e2e/c.spec.ts']);
});

const REPORT = `<testsuites name="Mocha Tests"><testsuite name="Root Suite" tests="0" file="cypress/e2e/a&amp;b.cy.js"></testsuite>
  <testsuite name="cart"><testcase name="a"></testcase><testcase name="b"><failure message="no"><![CDATA[<no>]]></failure></testcase>
  <testcase name="c"><skipped/></testcase></testsuite></testsuites>`;

test.skipIf(process.platform === 'win32')("outcomes come from the reports of Cypress's JUnit reporter", async () => {
  const standIn = `#!/usr/bin/env node
    const { mochaFile } = JSON.parse(process.argv.at(-1));
    require('fs').writeFileSync(mochaFile.replace('[hash]', '1'), ${JSON.stringify(REPORT)});`;
  const { project } = await suiteOf(
    {
      'package.json': '{}',
      'web/cypress.config.js': 'module.exports = { e2e: {} };',
      'node_modules/.bin/cypress': standIn,
    },
    ['web/cypress/e2e/a&b.cy.js', 'web/cypress/e2e/c.cy.js'],
  );
  chmodSync(join(project.root, 'node_modules/.bin/cypress'), 0o755);
  expect((await project.runTests(['add.js'])).results).toMatchObject([
    { path: 'web/cypress/e2e/a&b.cy.js', passed: 1, failed: 1, skipped: 1 },
    { path: 'web/cypress/e2e/c.cy.js', status: 'empty' },
  ]);
});
