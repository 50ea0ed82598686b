import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { CALC, calc, IDLE, IDLE_STATUSES, SOURCES, selected, source } from './java.js';
import { statuses } from './support.js';

const BUILD = `
subprojects {
  apply plugin: 'java'
  repositories { mavenCentral() }
  testing.suites {
    configureEach { useJUnitJupiter('5.11.4') }
    integrationTest(JvmTestSuite) { dependencies { implementation project(':lib') } }
  }
  test { useJUnitPlatform { excludeTags 'never' } }
}
project(':app') { dependencies { implementation project(':lib') } }`;

test('Gradle runs what a change selects, though it is up to date or cached', async () => {
  const integration = 'my app (x)/src/integrationTest/java/a/Whole.java';
  const root = makeFolder({
    ...SOURCES,
    '.gitignore': 'build\n.gradle',
    'gradle.properties': 'org.gradle.daemon=false\norg.gradle.caching=true\norg.gradle.configuration-cache=true',
    'settings.gradle': "include 'lib', 'app'\nproject(':app').projectDir = file('my app (x)')",
    'build.gradle': BUILD,
    [integration]: source('class Whole { @Test CHECK }'),
  });
  const project = await openAt(root);
  const run = (targets = [`${CALC}#Calc.add`]) => project.runTests(targets);

  for (const whole of [await run(), await run()]) {
    expect(statuses(whole)).toEqual(selected('passed', integration));
    expect(whole.problems).toEqual([]);
  }

  writeFiles(root, { [CALC]: calc(3) });
  const broken = await run();
  expect(statuses(broken)).toEqual(selected('failed', integration));
  expect(broken.passed).toBe(false);

  writeFiles(root, {
    [CALC]: calc(2),
    ...IDLE,
    [integration]: source('class Whole { @Test void a() { missing(); } }'),
  });
  const idle = await run([...Object.keys(IDLE), integration]);
  expect(statuses(idle)).toEqual({ ...IDLE_STATUSES, [integration]: 'failed' });
  expect(idle.passed).toBe(false);
});
