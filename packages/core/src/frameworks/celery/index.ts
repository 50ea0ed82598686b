// Tasks of Celery and huey. A task runs for the code that sends it, by its function or by its name.

import { foldersAbove, joinPath } from '../../files/paths.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { codeWithin } from '../python-routers/routers.js';

const MODULES = /^(celery|huey)\b/;
const DECLARES = /^(task|shared_task|db_task)$/;
const SENDS = /^(delay(_on_commit)?|apply(_async(_on_commit)?)?|s|si|signature|schedule|call_local)$/;

/** The dotted name that Python imports the file by. */
function moduleName({ path, workspace }: FrameworkFile): string {
  const top = foldersAbove(path).find((folder) => !workspace.has(joinPath(folder, '__init__.py')));
  return path
    .slice(top ? top.length + 1 : 0)
    .replace(/(\/__init__)?\.py$/, '')
    .replaceAll('/', '.');
}

function readTask(file: FrameworkFile, call: Call): void {
  const isTask = MODULES.test(file.origin(call.value)?.module ?? '');
  if (!isTask || file.texts(call.argument('run_every')).length > 0) return;
  const given = call.argument('name');
  const isNamed = file.texts(given).length > 0;
  const name = isNamed ? given : `${moduleName(file)}.${call.from}`;
  // A name of its own is there for a schedule or another service to use, so then the decorator is not explained.
  const place = isNamed ? { from: call.from, line: call.line } : call;
  // Unlike a route's handler it is not sealed off, so that one which a schedule names, or nothing sends, stays open.
  file.provide({ kind: 'task', name }, place, codeWithin({ path: file.path, symbol: call.from }));
}

function readSending(file: FrameworkFile, call: Call): void {
  const task = call.receiver.kind === 'member' ? call.receiver.typed : call.receiver;
  if (task.kind !== 'symbol') return;
  const isTask = file.decoratorsOf(task).some((one) => MODULES.test(file.origin(one)?.module ?? ''));
  if (!isTask) return;
  // Putting it on a schedule is no sending, so it stays open.
  const isScheduled = file.calls.some(
    (other) => other.name === 'add_periodic_task' && other.argument('sig', 1) === call.value,
  );
  file.use(call, task, { isCall: !isScheduled });
}

function read(file: FrameworkFile): void {
  for (const call of file.decorators) if (DECLARES.test(call.name)) readTask(file, call);
  for (const call of file.calls) {
    const isByName =
      (call.name === 'send_task' && call.target.kind !== 'symbol') ||
      (call.name === 'signature' && MODULES.test(file.origin(call.target)?.module ?? ''));
    if (isByName) file.consume({ kind: 'task', name: call.argument('name', 0) }, call, { isCertain: true });
    else if (SENDS.test(call.name)) readSending(file, call);
  }
}

export const celery: Framework = {
  name: 'Celery and huey',
  reads:
    'Tasks, and the code that sends them by `delay`, `apply_async`, `send_task` or a call. Periodic tasks stay open.',
  languages: ['Python'],
  loads: /(^|\/)(tasks|celery(config)?)\.py$/,
  imports: MODULES,
  dependencies: ['celery', 'huey'],
  read,
};
