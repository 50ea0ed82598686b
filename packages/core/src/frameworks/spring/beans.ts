// Components, and the tests and programs that start them. A slice starts only some groups of beans.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { HOLE, memberOf, type Traced, UNTRACED } from '../../model/traced.js';
import {
  annotationsOf,
  attribute,
  explainIn,
  foreignName,
  isAnnotation,
  isForeign,
  type OwnType,
  typesIn,
} from './annotations.js';
import { CONTROLLER } from './routes.js';

const STEREOTYPE =
  /^(Component|Service|Repository|(Rest)?Controller(Advice)?|(Test|SpringBoot)?Configuration|SpringBootApplication|JsonComponent)$/;
const APPLICATION = /^SpringBoot(Application|Configuration)$/;
const STARTS_ALL =
  /^(SpringBootTest|ComponentScans?|ImportResource|ApplicationModuleTest|SpringApplicationConfiguration)$/;
const STARTS_NAMED = /^(ContextConfiguration|SpringJUnit(Web)?Config)$/;
const WEB_SLICE = /^(WebMvc|WebFlux|GraphQl)Test$/;
const OTHER_SLICE = /^(Data[A-Z]\w*|Jdbc|Jooq|Json|RestClient|WebClient|WebService\w+|Mybatis\w*)Test$/;
const CONTAINER = /^(SpringApplication(Builder)?|runApplication|\w+ApplicationContext|\w*ApplicationContextRunner)$/;

/** `extension` is what plugs into a framework, as a converter does. Which slice takes which is not told apart. */
type Group = 'application' | 'extension' | 'data' | 'controller' | 'component';

/** The provider is left to be the symbol at the place, so that what else may call it still counts. */
export const provideBean = (file: FrameworkFile, place: CodePlace, group: Group, name: string): void =>
  file.provide({ kind: 'bean', name: `${group} ${name}` }, place, UNTRACED);

function start(file: FrameworkFile, place: CodePlace, groups: readonly (Group | typeof HOLE)[]): void {
  for (const group of groups) file.consume({ kind: 'bean', name: `${group} ${HOLE}` }, place);
}

function groupOf(file: FrameworkFile, type: OwnType, names: readonly string[]): Group {
  if (names.some((name) => APPLICATION.test(name))) return 'application';
  const hasForeignBase = file.ancestors(type).some(({ kind }) => kind !== 'symbol');
  if (names.some((name) => CONTROLLER.test(name))) return 'controller';
  if (hasForeignBase || names.some((name) => /Advice$|^JsonComponent$/.test(name))) return 'extension';
  return names.includes('Repository') || /Repository\w*Impl$/.test(type.symbol) ? 'data' : 'component';
}

/** A filter that names classes is an ordinary use of them. Any other may let in any component. */
const letsInMore = (file: FrameworkFile, call: Call): boolean =>
  file.entries(call.value.keywords).some(([key]) => key === 'includeFilters') &&
  file.decorators.some(
    (filter) =>
      filter.name === 'Filter' &&
      foreignName(file.settle(memberOf(filter.value.keywords, 'type'))) !== 'ASSIGNABLE_TYPE',
  );

function readStarter(file: FrameworkFile, call: Call): void {
  if (isAnnotation(call, STARTS_ALL)) start(file, call, [HOLE]);
  else if (isAnnotation(call, STARTS_NAMED)) {
    const scans = (type: Traced): boolean =>
      type.kind !== 'symbol' || annotationsOf(file, type).some(({ name }) => APPLICATION.test(name));
    const given = attribute(file, call.value, 'value', 'classes');
    if (given.length === 0 || given.some(scans)) start(file, call, [HOLE]);
  } else if (isAnnotation(call, WEB_SLICE) || isAnnotation(call, OTHER_SLICE)) {
    // Controllers that are named are used like any other class.
    const controllers: Group[] = attribute(file, call.value, 'value', 'controllers').length > 0 ? [] : ['controller'];
    const more: Group[] = WEB_SLICE.test(call.name) ? controllers : ['data'];
    start(file, call, letsInMore(file, call) ? [HOLE] : ['application', 'extension', ...more]);
  }
}

/** An expression such as `@guard.allows(#id)` calls a bean's method by name. */
function readExpressions(file: FrameworkFile, call: Call): void {
  for (const value of [...call.args, ...file.entries(call.value.keywords).map(([, given]) => given)]) {
    if (value.kind !== 'text') continue;
    for (const [, name = ''] of value.value.matchAll(/@\w+\.(\w+)\(/g))
      file.use(call, { family: 'JVM', name }, { isCall: true });
  }
}

function readBeanMethod(file: FrameworkFile, call: Call): void {
  file.explain(call);
  file.unknown({
    code: 'foreign_decorator',
    line: call.line,
    reason: 'has a @Bean method, and what its result is injected into is not in the graph: search for its type',
    scope: 'users',
  });
}

/** Gives the names of the file's components. */
export function readBeans(file: FrameworkFile): Set<string> {
  const beans = new Set<string>();
  for (const type of typesIn(file, 'class')) {
    const names = annotationsOf(file, type).map(({ name }) => name);
    if (!names.some((name) => STEREOTYPE.test(name))) continue;
    // A test's own configuration is started by that test alone.
    if (!file.isTest) provideBean(file, type, groupOf(file, type, names), type.symbol);
    explainIn(file, type, STEREOTYPE);
    beans.add(type.symbol);
  }
  for (const call of file.decorators) {
    readStarter(file, call);
    readExpressions(file, call);
    if (!file.isTest && isAnnotation(call, /^Bean$/)) readBeanMethod(file, call);
  }
  for (const call of file.calls) {
    const isRun = /^(run|from)$/.test(call.name) && foreignName(call.receiver) === 'SpringApplication';
    if (!isRun && !isForeign(call, CONTAINER)) continue;
    start(file, call, [HOLE]);
    // A slice uses the application's class without running its `main`.
    if (/(^|\.)main$/.test(call.from)) file.provide({ kind: 'program', name: call.from }, call);
  }
  return beans;
}
