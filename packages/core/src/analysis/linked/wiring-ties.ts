// A request in one repository meets its handler in a linked one, and a job its worker.

import { joinWiring, placedIn } from '../../link/join/join.js';
import type { Placed, Setting } from '../../link/join/placed.js';
import { type Outcome, requestMatcher } from '../../link/join/requests.js';
import { type Route, routesOf } from '../../link/join/routes.js';
import { Edge, Flag } from '../../model/edges.js';
import { HOLE } from '../../model/traced.js';
import type { Statement } from '../../model/wiring.js';
import { isAside } from '../openings/usage.js';
import { suppliersOf } from './imports.js';
import { isSending } from './joined-world.js';
import { packageTies } from './package-ties.js';
import { isTestAt, nameOf, type Repository } from './system.js';
import type { Tie } from './tie.js';
import type { View } from './view.js';

/** The kinds of named node that leave a process. An `event` stays in it, so it crosses only along with a package. */
const QUEUES = ['job', 'task'];
const ONE_PROJECT: Setting = { isTest: () => false, projectOf: () => '' };
const ORIGIN = /^\w+:\/\/[^/?#]*/;

const allOf = (files: Iterable<[string, Statement[]]>): Placed[] =>
  [...files].flatMap(([file, own]) => placedIn(file, own));

/** With those that it makes through a wrapper in a linked package. */
export function sendingsOf(view: View, sender: Repository): Placed<'request' | 'consume'>[] {
  const hasWrappers = ({ mount, snapshot: { facts, byId } }: Repository): boolean =>
    view.keep(`has wrappers ${mount}`, () =>
      [...byId.keys()].some((id) => facts.wrappers(id).some(([, drafts]) => drafts.some(isSending))),
    );
  const relinked = suppliersOf(view, sender).some(hasWrappers) ? packageTies(view, sender).statements : [];
  return allOf(new Map([...view.statementsOf(sender), ...relinked])).filter(
    (one) => one.kind === 'request' || one.kind === 'consume',
  );
}

const routesIn = (view: View, repository: Repository): Route[] =>
  view.keep(`routes ${repository.mount}`, () =>
    routesOf(allOf(view.statementsOf(repository)), (path) => isTestAt(repository, path)),
  );

/** The routes that others can request: not those of a test or an example. */
const servedBy = (view: View, repository: Repository): Route[] =>
  routesIn(view, repository).filter(({ statement }) => !isAside(repository.snapshot, statement.file));

/** The matcher prefers the service that is nearest to the client, or whose folder the URL's host names. */
const folderFor = (repository: Repository): string => `${repository.mount.slice(1)}${nameOf(repository)}/`;

function requestTies(view: View, client: Repository): Tie[] {
  const origins = new Map<Route, [Repository, Route]>();
  const within = (repository: Repository, route: Route): Route => {
    const { handler, statement, name } = route;
    const folder = folderFor(repository);
    const copy = {
      ...route,
      name: repository === client ? name : undefined,
      handler: { ...handler, path: folder + handler.path },
      statement: { ...statement, file: folder + statement.file, router: folder + statement.router },
    };
    origins.set(copy, [repository, route]);
    return copy;
  };
  const linked = client.links.flatMap(({ to }) => servedBy(view, to).map((route) => within(to, route)));
  if (linked.length === 0) return [];
  const home = folderFor(client);
  const isTest = (path: string): boolean => path.startsWith(home) && isTestAt(client, path.slice(home.length));
  const matchAll = requestMatcher([...routesIn(view, client).map((route) => within(client, route)), ...linked], isTest);
  const matchLinked = requestMatcher(linked, isTest);
  const isLinked = (route: Route): boolean => origins.get(route)?.[0] !== client;
  const surely = (outcome: Outcome): Route[] => (outcome.kind === 'served' && outcome.isExact ? outcome.routes : []);

  const meet = (request: Placed<'request'>): { routes: Route[]; isExact: boolean } => {
    const outcome = matchAll(request);
    if (outcome.kind === 'served' && outcome.routes.some(isLinked))
      return { routes: outcome.routes.filter(isLinked), isExact: outcome.isExact };
    // A gateway passes `/users` on to a base that is not known, and a service may be written with its public host.
    const isServedHere = outcome.kind === 'served';
    const away = request.urls.filter((url) => !url.startsWith('/') && !(isServedHere && isTest(request.file)));
    const urls = away.map((url) => url.replace(ORIGIN, '')).filter((url) => /\/\w/.test(url));
    return { routes: urls.length > 0 ? surely(matchLinked({ ...request, urls })) : [], isExact: false };
  };
  return sendingsOf(view, client).flatMap((request) => {
    if (request.kind !== 'request') return [];
    const { file: path, from: symbol, line, isLink } = request;
    const { routes, isExact } = meet({ ...request, file: home + path });
    const bits = (isLink ? Edge.links : Edge.requests) | (isExact ? 0 : Flag.possible);
    return routes.map((route): Tie => {
      const [{ mount: owner }, { handler: to, method, path: url }] = origins.get(route) as [Repository, Route];
      return { user: client.mount, path, symbol, line, bits, owner, to, by: 'route', label: `${method} ${url}` };
    });
  });
}

function queueTies(view: View, sender: Repository, worker: Repository): Tie[] {
  const isOneProgram = (): boolean =>
    suppliersOf(view, sender).includes(worker) || suppliersOf(view, worker).includes(sender);
  const crosses = ({ node, names }: Placed<'provide' | 'consume'>): boolean =>
    QUEUES.includes(node)
      ? names.some((name) => /\w/.test(name))
      : node === 'event' && !names.some((name) => name.includes(HOLE)) && isOneProgram();
  const provided = allOf(view.statementsOf(worker)).filter(
    (one) => one.kind === 'provide' && crosses(one) && !isAside(worker.snapshot, one.file),
  );
  if (provided.length === 0) return [];
  return sendingsOf(view, sender).flatMap((sending) => {
    if (sending.kind !== 'consume' || !crosses(sending)) return [];
    const { file: path, from: symbol, line, node, names } = sending;
    const files = provided.map((one): [string, Statement[]] => [one.file, [one]]);
    const edges = joinWiring([[sender.mount, [sending]], ...files], ONE_PROJECT).get(sender.mount) ?? [];
    const label = `the ${node} ${names.join(' or ').replaceAll(HOLE, '*')}`;
    return edges.flatMap(({ to, bits }): Tie[] =>
      'path' in to
        ? [{ user: sender.mount, path, symbol, line, bits, owner: worker.mount, to, by: 'queue', label }]
        : [],
    );
  });
}

/** The requests and jobs that the repositories linked to `owner` send it. */
export const wiringTies = (view: View, owner: Repository): Tie[] =>
  view.keep(`wiring ties ${owner.mount}`, () =>
    owner.links.flatMap(({ to: user }) => [
      ...(servedBy(view, owner).length > 0
        ? view.keep(`requests ${user.mount}`, () => requestTies(view, user)).filter((tie) => tie.owner === owner.mount)
        : []),
      ...queueTies(view, user, owner),
    ]),
  );
