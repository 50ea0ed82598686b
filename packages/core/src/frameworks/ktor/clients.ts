// The requests of an `HttpClient`, and of the one that `testApplication` supplies.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { firstGiven, type Given, HOLE, type Traced } from '../../model/traced.js';
import { underBase } from '../../model/wiring.js';
import { foreignName } from '../spring/annotations.js';
import { resourceIn } from './routes.js';

const SENDS =
  /^(?:prepare)?(get|post|put|patch|delete|head|options|request|submitForm\w*|webSocket(?:Session)?|wss?|sse)$/i;

function methodOf(verb: string): string | undefined {
  if (verb === 'request') return undefined;
  return verb.startsWith('submitForm') ? 'POST' : /^(w|sse)/.test(verb) ? 'GET' : verb;
}

const nameOf = (value: Traced): string =>
  value.kind === 'parameter' || value.kind === 'member'
    ? value.name
    : value.kind === 'symbol'
      ? value.symbol
      : foreignName(value);

/** `get` is also a map's, so the receiver has to look like a client, or the argument like a URL. */
function isRequest(file: FrameworkFile, { receiver, args, target }: Call): boolean {
  if (target.kind === 'symbol') return false;
  if (receiver.kind === 'absent') return target.kind === 'foreign' && target.module.startsWith('io.ktor.client');
  const maker = file.origin(receiver)?.steps.findLast(({ name }) => name !== 'config');
  const names = [nameOf(receiver), maker?.name ?? ''];
  return names.some((name) => /client$/i.test(name)) || file.texts(args[0]).some((text) => /^(\/|https?:)/.test(text));
}

/** The URL is the first argument, a resource, or what the lambda gives to `url`. */
function urlOf(file: FrameworkFile, call: Call): Given {
  const first = call.args.find(({ kind }) => kind !== 'function');
  if (first) return resourceIn(file, first) ?? first;
  const lambda = call.args.at(-1);
  const setting = file.calls.find(
    ({ name, on }) => name === 'url' && lambda?.kind === 'function' && lambda.id === `${file.path}#${on}`,
  );
  const named = ['urlString', 'url', 'path'].map((keyword) => call.argument(keyword));
  return firstGiven(
    ...named,
    setting?.args.find(({ kind }) => kind !== 'function'),
    HOLE,
  );
}

export function readClients(file: FrameworkFile): void {
  for (const call of file.calls) {
    const [, verb] = SENDS.exec(call.name) ?? [];
    if (verb && isRequest(file, call))
      file.request(call, {
        method: methodOf(verb.replace(/^./, (letter) => letter.toLowerCase())),
        url: underBase('', urlOf(file, call)),
      });
    else if (call.name === 'handleRequest' && call.target.kind !== 'symbol')
      file.request(call, { method: foreignName(file.settle(call.args[0])) || undefined, url: call.args[1] ?? HOLE });
    else if (call.name === 'respondRedirect' && call.args[0])
      file.request(call, { method: 'GET', url: resourceIn(file, call.args[0]) ?? call.args[0], isLoose: true });
  }
}
