// Service registration, and the tests that start a whole application.

import { projectsOf, withReferences } from '../../languages/csharp/projects.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { type SymbolRef, symbolKey, type Traced, UNTRACED } from '../../model/traced.js';
import { classesIn, foreignName, projectType, typeArgument } from '../dotnet-code/types.js';

const REGISTERS =
  /^((Try)?Add(Keyed)?(Scoped|Transient|Singleton)|AddHttpClient|Add(Pooled)?DbContext(Pool|Factory)?)$/;

/** The class that an argument gives: by `typeof`, by `new`, or from a lambda that does so. */
function classGiven(value: Traced): SymbolRef[] {
  if (value.kind === 'function') return classGiven(value.returns);
  if (value.kind === 'either') return value.parts.flatMap(classGiven);
  const type =
    value.kind === 'call' ? (projectType(typeArgument(value)) ?? projectType(value.callee)) : projectType(value);
  return type ? [type] : [];
}

function readRegistration(file: FrameworkFile, call: Call): void {
  const [first, second] = [0, 1].map((position) => typeArgument(call.value, position)) as [Traced, Traced];
  const [asked, ...given] = first.kind === 'absent' ? call.args : [first, second, ...call.args];
  const [service] = asked ? classGiven(asked) : [];
  // It is a library that asks for a foreign service, and what it then calls cannot be seen.
  if (!service) return;
  file.explain(call);
  // What a test registers stands in for the product's own only within that test.
  for (const type of file.isTest ? [] : given.flatMap(classGiven)) {
    // Whoever asks for the service has the container make this class.
    if (symbolKey(type) !== symbolKey(service))
      file.use({ path: service.path, from: service.symbol, line: 0 }, type, { isPossible: true });
  }
}

const STARTS_HOST = /^(WebApplication|Host|WebHost)\.Create\w*$/;
const TEST_HOST = /^(WebApplicationFactory|DistributedApplicationFactory)$/;

const isTestHost = (type: Traced): boolean =>
  TEST_HOST.test(foreignName(type)) || (type.kind === 'foreign' && (type.typeArguments ?? []).some(isTestHost));

function readHosts(file: FrameworkFile): void {
  const own = (): ReturnType<typeof projectsOf> => projectsOf(file.workspace, file.path);
  const starters: CodePlace[] = classesIn(file).filter((type) => file.ancestors(type).some(isTestHost));
  for (const call of file.calls) {
    const target = call.name.startsWith('Create') ? call.target : UNTRACED;
    if (TEST_HOST.test(call.name)) starters.push(call);
    else if (target.kind === 'foreign' && STARTS_HOST.test(target.name) && !file.isTest)
      file.provide({ kind: 'host', name: own()[0]?.path ?? 'project' }, { from: call.from, line: call.line }, UNTRACED);
  }
  for (const place of starters) {
    const referenced = own().flatMap((project) => [...withReferences(file.workspace, project)].map(({ path }) => path));
    for (const name of referenced.length > 0 ? referenced : ['project']) file.consume({ kind: 'host', name }, place);
  }
}

export function readServices(file: FrameworkFile): void {
  for (const call of file.calls)
    if (REGISTERS.test(call.name) && call.target.kind !== 'symbol') readRegistration(file, call);
  readHosts(file);
}
