// What a test asks of a browser, through Playwright, Puppeteer or Cypress.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { requestIn, VERB } from './libraries.js';

const isCypress = ({ receiver }: Call): boolean =>
  receiver.kind === 'foreign' ? receiver.name === 'cy' : receiver.kind === 'unknown' && receiver.written === 'cy';

/** True if the call was one of them. */
export function readBrowserCall(file: FrameworkFile, call: Call): boolean {
  const { name } = call;
  if (name !== 'goto' && name !== 'visit' && name !== 'request') return false;
  if (name === 'goto' ? call.receiver.kind === 'absent' || call.target.kind === 'symbol' : !isCypress(call))
    return false;
  const [first, second] = call.args;
  if (name !== 'request') file.request(call, { ...requestIn(file, call.args), isNavigation: true });
  else if (second && VERB.test(file.text(first) ?? '')) file.request(call, { method: first, url: second });
  else file.request(call, requestIn(file, call.args.slice(0, 1)));
  return true;
}
