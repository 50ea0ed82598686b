// Routes that the project's own clients do not request. Anyone may, so none is ever certain.

import { isCode } from '../../frameworks/registry.js';
import { Edge } from '../../model/edges.js';
import { pushTo } from '../../support/collections.js';
import { escapeRegExp } from '../../support/reg-exp.js';
import { isAside } from '../openings/usage.js';
import { allRoutes, describeRoute } from '../routes/routes.js';
import { type Finding, possible, type Survey, tested } from './survey.js';

/** Browsers, crawlers, monitors and other services come to these. */
const FOR_OTHERS =
  /^\/?$|\b(_?health\w*|ready\w*|live(z|ness)|ping|metrics|status|(web)?hooks?|callback|oauth\w*|oidc|saml|sso|well-known|robots|sitemap|favicon|manifest|opensearch|feeds?|rss|unsub\w*)\b/i;

export function judgeRoutes({ snapshot, texts, isTest }: Survey): Finding[] {
  const routes = allRoutes(snapshot)
    .filter(({ handler }) => !isAside(snapshot, handler.path))
    .map((route) => describeRoute(snapshot, route));
  type Route = (typeof routes)[number];
  const isRequested = ({ clients }: Route): boolean => clients.some((client) => !client.isTest);
  const groupOf = ({ path }: Route): string => /^\/api(\/v\d+)?\b/.exec(path)?.[0] ?? '';
  const groups = new Map<string, Route[]>();
  for (const route of routes) pushTo(groups, groupOf(route), route);
  const graph = snapshot.graph();
  const registrations = new Set<string>();
  graph.forEachEdge((edge) => {
    if (graph.kind(edge) === Edge.registers) registrations.add(snapshot.file(graph.fileOf(graph.from(edge))).path);
  });

  /** A client that the graph missed would still spell the end of the path, and so would the manual of an API. */
  const isSpelled = ({ path, handler }: Route): boolean => {
    const last = path.split('/').findLast((part) => part && !part.includes('{'));
    // A route's name, such as `users:list` or `shop-check-token`, usually ends as its path does.
    const inUrl = (word: string): RegExp => new RegExp(`[/'"\`]${escapeRegExp(word)}|[.:-]${escapeRegExp(word)}['"]`);
    const isImport = (file: string, text: string): boolean => isCode(file) && /\b(from|import)\b/.test(text);
    return (
      last === undefined ||
      [last, last.replaceAll('_', '-')].some((word) =>
        texts
          .filesWith(word)
          .filter((file) => !isTest(file) && file !== handler.path && !registrations.has(file))
          .some((file) =>
            texts.linesWith(file, word).some(({ text }) => inUrl(word).test(text) && !isImport(file, text)),
          ),
      )
    );
  };

  // Where most routes have no client here, the clients live elsewhere, and one more without says nothing.
  const judged = [...groups.values()].filter((group) => group.filter(isRequested).length * 2 >= group.length).flat();
  return judged
    .filter((route) => !isRequested(route) && !FOR_OTHERS.test(route.path) && !isSpelled(route))
    .map(({ method, path, handler, clients }) => ({
      path: handler.path,
      line: handler.line,
      endLine: handler.line,
      symbol: `${method} ${path}`,
      kind: 'route',
      ...(clients.length > 0
        ? tested(clients.map((client) => client.path))
        : possible('nothing in the project requests it')),
    }));
}
