// From a method and a URL, as a person writes them, to routes.

import type { Snapshot } from '../../index/snapshot.js';
import { fitOf, patternOf } from '../../link/join/urls.js';
import { HOLE } from '../../model/traced.js';
import { allRoutes, type RouteNode } from './list.js';

export interface Address {
  /** In upper case. */
  method?: string;
  url: string;
}

const METHODS = 'GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT|ANY';
/** Alone, only capitals make a method: `post` is more likely a part of `/posts`. */
const LONE_METHOD = new RegExp(`^(${METHODS})$`);
const WITH_METHOD = new RegExp(`^(${METHODS})\\s+(.*)$`, 'is');
const IN_TEXT = new RegExp(`(?<![^\\s"'\`(])(?:route:)?(?:(${METHODS}) +)?((?:https?:/)?/[^\\s"'\`),;]+)`, 'gi');
/** `{id}`, `${id}`, `<int:id>`, `[id]` and `:id`. */
const PARAMETER = /\$?\{[^{}]*\}|<[^<>]*>|\[+[^[\]]*\]+|(?<=\/):\w+/g;

export function readAddress(written: string): Address {
  const text = written.trim().replace(/^route:\s*/, '');
  const [, method, url = ''] = LONE_METHOD.exec(text) ?? WITH_METHOD.exec(text) ?? [];
  return method ? { method: method.toUpperCase(), url } : { url: text };
}

/** The URLs in a sentence. One starts with a slash or a scheme, which the path of a project's file does not. */
export const addressesIn = (text: string): Address[] =>
  [...text.matchAll(IN_TEXT)].map(([, method, url = '']) => ({
    method: method?.toUpperCase(),
    url: url.replace(/[.:!]$/, ''),
  }));

export const takesMethod = ({ method }: { method: string }, address: Address): boolean =>
  address.method === undefined || method === address.method || method === 'ANY';

/** Any host is taken for the project's own, since a URL is often copied from a browser or a log. */
export const pathOfUrl = (url: string): string =>
  `/${url.replace(/^(?:\w+:)?\/\/[^/]*|^localhost(?::\d+)?(?=\/)|[?#].*/gs, '').replace(/^\//, '')}`;

/** The routes that fit best. `minWords` is how many of its own words a route must share. */
export function routesAt(snapshot: Snapshot, address: Address, minWords = 0): RouteNode[] {
  const path = pathOfUrl(address.url);
  const segments = path.replace(PARAMETER, HOLE).split('/').filter(Boolean);
  const found = allRoutes(snapshot).flatMap((route) => {
    const isForHead = address.method === 'HEAD' && route.method === 'GET';
    if (!takesMethod(route, address) && !isForHead) return [];
    const fit = fitOf(segments, patternOf(route.path));
    // A parameter stands for a parameter, and not for any word that a route has in its place.
    if (!fit?.isSure || fit.words < minWords) return [];
    // Routes that differ only in a last slash, or in the names of their parameters, are told apart by their spelling.
    const spelling = Number(route.path === path) * 4 + Number(route.path.endsWith('/') === path.endsWith('/')) * 2;
    return [{ route, score: fit.score * 8 + spelling + Number(route.method === address.method) }];
  });
  const top = Math.max(...found.map(({ score }) => score));
  return found.filter(({ score }) => score === top).map(({ route }) => route);
}
