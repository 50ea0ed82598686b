// Requests that a route served before the change, and that none serves now.

import { isTestPath } from '../../frameworks/registry.js';
import { requestMatcher } from '../../link/join/requests.js';
import { type Route, routesOf } from '../../link/join/routes.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import type { Fault, Sides } from './check.js';
import { hasSyntaxError } from './state.js';
import type { Wiring } from './wiring.js';

const isSameHandler = ({ handler: a }: Route, { handler: b }: Route): boolean =>
  a.path === b.path && a.symbol === b.symbol;

const labelOf = ({ method, path }: Route): string => (method === 'ANY' ? path : `${method} ${path}`);

/** Whether the route may still be set up, in a way that no framework reads: its last word stands in a changed file. */
function mayBeUnread({ changes }: Sides, { after }: Wiring, route: Route, routes: readonly Route[]): boolean {
  if (changes.some(({ newFacts }) => newFacts && hasSyntaxError(newFacts))) return true;
  const word = route.path.split('/').findLast((segment) => /^[\w.-]+$/.test(segment));
  if (word === undefined || routes.some(({ path }) => path.split('/').includes(word))) return false;
  const written = new RegExp(`["'\`/]${escapeRegExp(word)}["'\`/]`);
  const requests = (path: string): boolean => after.some(({ kind, file }) => kind === 'request' && file === path);
  return changes.some(
    ({ path, newFacts, after: text = '' }) =>
      newFacts && !requests(path) && !isTestPath(path) && written.test(text.replace(/^\s*(import|from)\b.*/gm, '')),
  );
}

export function unservedRequests(sides: Sides, wiring: Wiring): (Fault & { path: string })[] {
  const [then, now] = [routesOf(wiring.before, isTestPath), routesOf(wiring.after, isTestPath)];
  const [matchThen, matchNow] = [requestMatcher(then, isTestPath), requestMatcher(now, isTestPath)];
  const requests = wiring.after.filter((statement) => statement.kind === 'request');
  const faults = requests.flatMap((request) => {
    const { file: path, line, from, isLink } = request;
    const was = matchThen(request);
    const [route] = was.kind === 'served' && was.isExact ? was.routes : [];
    if (!route || matchNow(request).kind === 'served' || mayBeUnread(sides, wiring, route, now)) return [];
    // A test that the change wrote may be there to see the request refused.
    const isEdited = sides.changes.some(
      (change) => change.path === path && (from === '' || change.symbols.includes(from)),
    );
    if (isEdited && isTestPath(path) && /\b40[45]\b|not.?found/i.test(sides.after.text(path) ?? '')) return [];
    const heirs = now.filter((one) => !one.statement.isShared && isSameHandler(one, route));
    // A router whose mount cannot be read any more may well be where it was.
    if (route.isWhole && heirs.some(({ isWhole }) => !isWhole)) return [];
    const [heir] = heirs.filter(
      (one) => !then.some(({ method, path: url }) => method === one.method && url === one.path),
    );
    const fate = heir ? `is now ${labelOf(heir)}` : 'is no longer served';
    const isRenamed =
      route.name && heirs.some(({ method, path: url }) => method === route.method && url === route.path);
    const reason = isRenamed
      ? `no route is named \`${route.name}\` any more`
      : `${isLink ? 'links to' : 'requests'} ${labelOf(route)}, which ${fate}`;
    return [{ path, line, reason, route, isLink }];
  });
  // In `get(reverse('name'))` the request and the link are one place, and the link has the name.
  const hasLink = ({ path, line, route }: (typeof faults)[number]): boolean =>
    faults.some(
      (link) =>
        link.isLink && link.path === path && link.route === route && (link.line === line || link.line === line + 1),
    );
  return faults.filter((one) => one.isLink || !hasLink(one)).map(({ path, line, reason }) => ({ path, line, reason }));
}
