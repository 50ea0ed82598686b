import { expect, test } from 'vitest';
import { makeFolder, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { CALC, calc, IDLE, IDLE_STATUSES, SOURCES, selected, source, TESTS } from './java.js';
import { statuses } from './support.js';

const id = (name: string) => `<groupId>a</groupId><artifactId>${name}</artifactId><version>1</version>`;
const pom = (body: string) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>`;
const child = (name: string, body = '') => pom(`<parent>${id('top')}</parent><artifactId>${name}</artifactId>${body}`);
const plugin = (name: string, version: string, body = '') =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version>${body}</plugin>`;

const top = (version: string) =>
  pom(`${id('top')}<packaging>pom</packaging>
  <modules><module>lib</module><module>my app (x)</module></modules>
  <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.11.4</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>
    ${plugin('surefire', version, '<configuration><excludedGroups>never</excludedGroups></configuration>')}
    ${plugin('failsafe', version, '<executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions>')}
  </plugins></build>`);

test.each(['3.5.2', '2.22.2'])(
  'Maven with Surefire %s runs what a change selects, and no old report counts',
  async (version) => {
    const integration = `${TESTS}/CalcIT.java`;
    const root = makeFolder({
      ...SOURCES,
      '.gitignore': 'target',
      'pom.xml': top(version),
      'lib/pom.xml': child('lib'),
      'my app (x)/pom.xml': child('app', `<dependencies><dependency>${id('lib')}</dependency></dependencies>`),
      [integration]: source('class CalcIT { @Test CHECK }'),
    });
    const project = await openAt(root);
    const run = (targets = [`${CALC}#Calc.add`]) => project.runTests(targets);

    const whole = await run();
    expect(statuses(whole)).toEqual(selected('passed', integration));
    expect(whole.problems).toEqual([]);

    writeFiles(root, { [CALC]: calc(3) });
    const broken = await run();
    expect(statuses(broken)).toMatchObject(selected('failed'));
    expect(broken.passed).toBe(false);
    expect(statuses(await run([integration]))).toEqual({ [integration]: 'failed' });

    writeFiles(root, { [CALC]: calc(2), ...IDLE });
    const idle = await run(Object.keys(IDLE));
    expect(statuses(idle)).toEqual(IDLE_STATUSES);
    expect(idle.passed).toBe(false);
  },
);
