// Routes with their clients in linked repositories, and requests with the repositories that serve them.

import type { Route, RoutesAnswer } from '../../api/types/routes.js';
import { Flag } from '../../model/edges.js';
import { symbolKey } from '../../model/traced.js';
import { pushTo } from '../../support/collections.js';
import { bestOf, inOrder, lineKey, placeOfTie } from './places.js';
import { repositoryAt } from './system.js';
import type { Tie } from './tie.js';
import type { View } from './view.js';
import { wiringTies } from './wiring-ties.js';

function requestsTo(view: View, { method, path, handler }: Route): Tie[] {
  const byRoute = view.keep('requests by route', () => {
    const ties = new Map<string, Tie[]>();
    for (const tie of wiringTies(view, view.system.root)) pushTo(ties, `${tie.label} ${symbolKey(tie.to)}`, tie);
    return ties;
  });
  return byRoute.get(`${method} ${path} ${symbolKey(handler)}`) ?? [];
}

export function withClients<Listed extends Route>(view: View, route: Listed): Listed {
  const places = requestsTo(view, route).map((tie) =>
    placeOfTie(view.system, tie, { depth: 1, isPossible: (tie.bits & Flag.possible) !== 0, isTypeOnly: false }),
  );
  return places.length > 0 ? { ...route, elsewhere: inOrder(bestOf(places, lineKey)) } : route;
}

export function routesAcross(view: View, { routes, unmatched }: RoutesAnswer): RoutesAnswer {
  const { system } = view;
  const sent = unmatched.length > 0 ? system.root.links.flatMap(({ to }) => wiringTies(view, to)) : [];
  const servers = new Map(
    sent
      .filter(({ user, by }) => user === system.root.mount && by === 'route')
      .map(({ path, line, owner, to }) => [
        `${path}:${line}`,
        { repository: repositoryAt(system, owner).snapshot.root, ...to },
      ]),
  );
  return {
    routes: routes.map((route) => withClients(view, route)),
    unmatched: unmatched.map((request) => {
      const servedBy = servers.get(`${request.path}:${request.line}`);
      return servedBy ? { ...request, servedBy } : request;
    }),
  };
}
