// Finds the routes that serve a request.

import { foldersAbove, isInside } from '../../files/paths.js';
import { HOLE } from '../../model/traced.js';
import { ROUTE_NAME_MARK } from '../../model/wiring.js';
import { getOrCreate, pushTo } from '../../support/collections.js';
import type { Placed } from './placed.js';
import type { Route } from './routes.js';
import { type Fit, fitOf, isReadable, type Pattern, patternOf, readUrl, type Url } from './urls.js';

export type Outcome =
  | { kind: 'served'; routes: Route[]; isExact: boolean }
  | { kind: 'unmatched'; url: string }
  | { kind: 'unreadable' | 'elsewhere' };

interface Match {
  routes: Route[];
  isExact: boolean;
}

/** A URL that fits more routes than this says too little to tell. */
const MAX_ROUTES = 64;

const takes = ({ method }: Route, methods: readonly string[]): boolean =>
  method === 'ANY' ||
  methods.length === 0 ||
  methods.includes(method) ||
  (method === 'GET' && methods.includes('HEAD'));

function best(found: readonly [Route, Fit][]): [Route, Fit][] {
  const scoreOf = ([route, { score }]: [Route, Fit]): number => score * 2 + Number(route.method !== 'ANY');
  const top = Math.max(...found.map(scoreOf));
  return found.filter((one) => scoreOf(one) === top);
}

/** Of several services with one path: the one that the host names, or else the one nearest to the client. */
function ofOneService(routes: readonly Route[], client: string, host: string | undefined): Route[] {
  const named = host ? routes.filter(({ handler }) => handler.path.split('/').includes(host)) : [];
  if (named.length > 0) return named;
  const folder =
    foldersAbove(client).find((above) => routes.some(({ handler }) => isInside(handler.path, above))) ?? '';
  const near = routes.filter(({ handler }) => isInside(handler.path, folder));
  // Handlers that share the rest of one router's paths are one service wherever they lie, as an admin's pages are.
  const shared = new Set(near.flatMap(({ path, statement }) => (path.endsWith('*}') ? [statement.router] : [])));
  return routes.filter((route) => near.includes(route) || shared.has(route.statement.router));
}

export function requestMatcher(
  routes: readonly Route[],
  isTest: (path: string) => boolean,
): (request: Placed<'request'>) => Outcome {
  const patterns = new Map<Route, Pattern>(routes.map((route) => [route, patternOf(route.path, route.ignoresCase)]));
  const byName = new Map<string, Route[]>();
  for (const route of routes) if (route.name) pushTo(byName, route.name, route);
  // Below `/api/{path*}`, a URL that none of the other routes serves is a mistake, and is caught only to be refused.
  const isFallback = (route: Route, { segments, rest }: Pattern): boolean => {
    const prefix = `/${segments
      .slice(0, rest)
      .map((segment) => `${segment}/`)
      .join('')}`;
    return (
      rest >= 0 &&
      routes.some((other) => other.path !== route.path && other.path.startsWith(prefix) && !other.path.includes('*}'))
    );
  };
  const served = [...patterns].filter(([route, pattern]) => !isFallback(route, pattern));
  const fallbacks = [...patterns].filter(([route, pattern]) => isFallback(route, pattern));

  const fitsOf = ({ segments, isRooted }: Url): { whole: [Route, Fit][]; tail: [Route, Fit][] } => {
    const whole: [Route, Fit][] = [];
    const tail: [Route, Fit][] = [];
    for (const [route, pattern] of served) {
      const fit = fitOf(segments, pattern);
      if (fit && (fit.words > 0 || pattern.segments.length === 0 || segments.some((one) => /\w/.test(one))))
        whole.push([route, { ...fit, isSure: fit.isSure && (isRooted || fit.words > 0) }]);
      const extra = pattern.segments.length - segments.length;
      if (pattern.rest >= 0 || extra === 0 || (extra < 0 && route.isWhole)) continue;
      const partial =
        extra > 0
          ? fitOf(segments, { ...pattern, segments: pattern.segments.slice(extra), rest: -1 })
          : fitOf(segments.slice(-extra), pattern);
      if (partial && partial.words > 0) tail.push([route, partial]);
    }
    return { whole, tail };
  };
  const known = new Map<string, ReturnType<typeof fitsOf>>();

  const matchOf = (url: Url, { methods, file }: Placed<'request'>): Match => {
    // A test's own little application serves that test alone.
    const mayServe = (route: Route): boolean =>
      takes(route, methods) && (!isTest(route.statement.file) || route.statement.file === file);
    const finish = (found: readonly Route[], isSure: boolean): Match => {
      const kept = ofOneService(found, file, url.host);
      const isOne = new Set(kept.map(({ handler }) => `${handler.path}#${handler.symbol}`)).size === 1;
      return {
        routes: kept,
        isExact: isSure && isOne && (methods.length === 1 || kept.every(({ method }) => method === 'ANY')),
      };
    };
    if (url.name !== undefined) return finish((byName.get(url.name) ?? []).filter(mayServe), true);
    const fits = getOrCreate(known, `${url.isRooted} ${url.segments.join('/')}`, () => fitsOf(url));
    const [whole, tail] = [
      best(fits.whole.filter(([route]) => mayServe(route))),
      best(fits.tail.filter(([route]) => mayServe(route))),
    ];
    // `/{slug}` fits any one word, which is no match beside a route that has that very word behind a prefix.
    const isWhole = whole.length > 0 && (tail[0]?.[1].words ?? 0) <= (whole[0]?.[1].words ?? 0);
    const chosen = isWhole ? whole : tail;
    // A test that no other route serves does run the one that catches the rest.
    if (chosen.length === 0 && isTest(file) && url.isRooted) {
      const caught = fallbacks.flatMap(([route, pattern]): [Route, Fit][] => {
        const fit = mayServe(route) && fitOf(url.segments, pattern);
        return fit ? [[route, fit]] : [];
      });
      chosen.push(...best(caught));
    }
    return finish(
      chosen.map(([route]) => route),
      isWhole && chosen.every(([, fit]) => fit.isSure),
    );
  };

  /** `reverse('pets') + '7/'` is a path below that route's. What is added and not known may be that, or a query. */
  const spelledOut = (text: string): string[] => {
    const [, name = '', added = ''] = text.split(ROUTE_NAME_MARK);
    const paths = /^([?#]|$)/.test(added)
      ? []
      : (byName.get(name) ?? []).map(({ path }) => path.replace(/\{[^}]*\}/g, HOLE));
    const below = [...new Set(paths)]
      .filter((path) => added !== HOLE || path.endsWith('/'))
      .map((path) => path + added);
    return below.length === 0 || (added.startsWith(HOLE) && !added.includes('/')) ? [text, ...below] : below;
  };

  return (request) => {
    const urls = request.urls.flatMap(spelledOut).flatMap((text) => {
      const url = readUrl(text);
      return url ? [{ text, url }] : [];
    });
    // The root of a host that is not known may be that of any site, except to a test.
    const isAnyRoot = ({ host, segments }: Url): boolean =>
      segments.length === 0 && Boolean(host?.startsWith(HOLE)) && !isTest(request.file);
    const readable = urls.filter(({ url }) => isReadable(url) && !isAnyRoot(url));
    if (readable.length === 0) return { kind: urls.length > 0 ? 'unreadable' : 'elsewhere' };
    // A wrapper spells one request in several ways, with its base and without. Those that fit best are what happens.
    const matches = readable.map(({ url }) => matchOf(url, request));
    const exact = matches.filter(({ isExact }) => isExact);
    const found = [...new Set((exact.length > 0 ? exact : matches).flatMap((match) => match.routes))];
    if (found.length > MAX_ROUTES) return { kind: 'unreadable' };
    // With `${custom ?? 'https://example.com'}/token`, the base that is not known is most likely another site too.
    const mayBeElsewhere =
      request.urls.some((text) => !readUrl(text)) && !request.urls.some((text) => text.startsWith('/'));
    const isExact = exact.length > 0 && !request.isLoose && !mayBeElsewhere;
    if (found.length > 0) return { kind: 'served', routes: found, isExact };
    if (request.isNavigation) return { kind: 'unreadable' };
    const own = readable.filter(
      ({ text, url }) => url.name !== undefined || url.host !== undefined || text.startsWith('/'),
    );
    const [longest] = (own.length > 0 ? own : readable).map(({ text }) => text).sort((a, b) => b.length - a.length);
    // A lone word, such as a default of `0`, is more likely misread than a path.
    const isPath = longest?.includes('/') || longest?.includes(ROUTE_NAME_MARK);
    return longest && isPath ? { kind: 'unmatched', url: longest } : { kind: 'unreadable' };
  };
}
