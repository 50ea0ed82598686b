// What an edit has broken, told once.
import { readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { type Breakage, CographError, type Project } from '@cograph/core';
import { plural } from '@cograph/core/internal';
import { forgetAllBut, isFirstSight, wasSeen } from './seen.js';

const PLACES_SHOWN = 15;

/** By a key that stays the same when lines move. */
export type BrokenPlaces = Map<string, Breakage>;

const toldTo = (conversation: string, root: string): string => `${conversation}\0told\0${root}`;
const foundBy = (session: string, root: string): string => `${session}\0found\0${root}`;

export async function brokenPlaces(project: Project): Promise<BrokenPlaces> {
  const found = await project.broken().catch((error: unknown) => {
    // A folder outside git has no diff.
    if (error instanceof CographError && error.code === 'GIT_FAILED') return [];
    throw error;
  });
  const broken = found.map(({ repository, ...place }) =>
    repository ? { ...place, path: relative(project.root, join(repository, place.path)) } : place,
  );
  const paths = [...new Set(broken.map(({ path }) => path))];
  const lines = new Map(paths.map((path) => [path, readFileSync(resolve(project.root, path), 'utf8').split('\n')]));
  const places: BrokenPlaces = new Map();
  for (const place of broken) {
    let key = [place.path, place.reason, lines.get(place.path)?.[place.line - 1]?.trim()].join('\n');
    while (places.has(key)) key += '\n';
    places.set(key, place);
  }
  return places;
}

/** What was broken before a session began is no news to it, nor to its subagents. */
export function noteBrokenAtStart(session: string, root: string, places: BrokenPlaces): void {
  forgetAllBut(foundBy(session, root), []);
  for (const key of places.keys()) isFirstSight(foundBy(session, root), key);
}

export const forgetTold = (conversation: string, root: string): void => forgetAllBut(toldTo(conversation, root), []);

export function breakageContext(session: string, conversation: string, root: string, places: BrokenPlaces): string[] {
  const [found, told] = [foundBy(session, root), toldTo(conversation, root)];
  for (const list of [found, told]) forgetAllBut(list, [...places.keys()]);
  const news = [...places].flatMap(([key, place]) => (!wasSeen(found, key) && isFirstSight(told, key) ? [place] : []));
  if (news.length === 0) return [];
  const unshown = news.length - PLACES_SHOWN;
  return [
    `cograph: after this edit, ${plural(news.length, 'place')} ${news.length === 1 ? 'is' : 'are'} newly broken:`,
    ...news
      .slice(0, PLACES_SHOWN)
      .map(({ path, line, symbol, reason }) => `- ${path}:${line}${symbol && ` in ${symbol}`}: ${reason}`),
    ...(unshown > 0 ? [`- and ${unshown} more, which \`cograph diff --all\` lists`] : []),
  ];
}
