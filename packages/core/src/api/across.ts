// Keeps the indexes of linked repositories open, and brings all of them up to date for one question.

import * as answers from '../analysis/linked/index.js';
import { mountAt, type Repository, type System } from '../analysis/linked/system.js';
import { type View, viewOf } from '../analysis/linked/view.js';
import type { Indexer, Look } from '../index/indexer.js';
import type { Snapshot } from '../index/snapshot.js';
import { isDamage } from '../index/store/index-file.js';
import { endAt } from '../linked/records.js';
import { adviceFor, type FoundLink, findLinks, pathFrom } from '../linked/registry.js';
import { type History, withHistory } from '../memory/anchors/history.js';
import { compareText, getOrCreate } from '../support/collections.js';
import { CographError, codeOf, messageOf } from '../support/errors.js';
import type { CallOptions } from './types/calls.js';

/** The other repositories, for as long as the root's snapshot lasts. */
export type Across = typeof answers & { view: View };

/** Runs `query` with the other repositories beside a snapshot of the root. */
export type Join = <T>(snapshot: Snapshot, query: (across: Across | undefined) => T) => T;

export interface Linked {
  /** `work` may be run more than once. */
  during<T>(work: (join: Join) => Promise<T>, call: CallOptions): Promise<T>;
  close(): Promise<void>;
}

interface Member {
  root: string;
  home: string;
  links: FoundLink[];
  look?: Look;
  /** Why its index cannot be had. */
  failure?: string;
}

/** The root, then all that its links lead to, however indirectly. Each repository is there once, in its nearest checkout. */
function membersAround(root: string): Member[] {
  const members: Member[] = [{ ...endAt(root), links: [] }];
  for (const member of members) {
    member.links = findLinks(member.root);
    for (const { repository, home, problem } of member.links)
      if (!problem && !members.some((one) => one.home === home)) members.push({ root: repository, home, links: [] });
  }
  return members;
}

function repositoriesOf(members: readonly Member[], snapshots: ReadonlyMap<Member, Snapshot>): Repository[] {
  const { root } = members[0] as Member;
  const all = new Map(
    [...snapshots].map(([member, snapshot], at): [Member, Repository] => [
      member,
      { snapshot, mount: mountAt(at), links: [], lostLinks: [] },
    ]),
  );
  for (const [member, repository] of all) {
    for (const { repository: folder, home, sharesDatabase, problem } of member.links) {
      const other = members.find((one) => one.home === home);
      const to = other && all.get(other);
      if (to) repository.links.push({ to, sharesDatabase });
      else {
        const advice = `mend that, or run ${adviceFor(member.root, folder)}`;
        const cause = problem ?? `is a linked repository that cannot be read (${other?.failure}): ${advice}`;
        const reason = member.root === root ? cause : `(a link of ${pathFrom(root, member.root)}) ${cause}`;
        const unknown = { path: pathFrom(root, folder), line: 1, code: 'lost_link', reason } as const;
        repository.lostLinks.push({ unknown, sharesDatabase });
      }
    }
  }
  return [...all.values()];
}

/** Some index is damaged. With several open at once, nothing says which. */
class Suspicion extends Error {}

export function openLinked(root: string, open: (root: string) => Indexer, warn: (message: string) => void): Linked {
  const indexers = new Map<string, Indexer>();
  let kept = { state: '', values: new Map<string, unknown>() };
  let running = 0;

  /** Each index is held until the work is done. They are taken in one order, so that two calls never wait for each other. */
  async function holding<T>(waiting: readonly Member[], work: () => Promise<T>, call: CallOptions): Promise<T> {
    const [member, ...rest] = waiting;
    if (!member) return work();
    let outcome: PromiseSettledResult<T>;
    try {
      [outcome] = await getOrCreate(indexers, member.root, () => open(member.root)).hold((look) => {
        member.look = look;
        return Promise.allSettled([holding(rest, work, call)]);
      }, call);
    } catch (error) {
      const isTheirs = error instanceof CographError ? error.code !== 'ABORTED' : /^E[A-Z]+$/.test(codeOf(error));
      if (!isTheirs) throw error;
      member.failure = messageOf(error).replace(/\.$/, '');
      return holding(rest, work, call);
    }
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  function systemOf(members: readonly Member[], snapshots: ReadonlyMap<Member, Snapshot>, history: History): System {
    const state = JSON.stringify([...snapshots].map(([{ links }, one]) => [one.root, one.version, one.config, links]));
    if (state !== kept.state) kept = { state, values: new Map() };
    const all = repositoriesOf(members, snapshots);
    return { root: all[0] as Repository, all, kept: kept.values, history, warn };
  }

  function attempt<T>(work: (join: Join) => Promise<T>, call: CallOptions, isWary: boolean): Promise<T> {
    const members = membersAround(root);
    const [own, ...others] = members as [Member, ...Member[]];
    const joinWith =
      (history: History): Join =>
      (snapshot, query) => {
        const snapshots = new Map([[own, snapshot]]);
        const enter = ([next, ...rest]: readonly Member[]): ReturnType<typeof query> => {
          if (!next) return query({ ...answers, view: viewOf(systemOf(members, snapshots, history)) });
          if (!next.look) return enter(rest);
          return next.look((theirs) => {
            snapshots.set(next, theirs);
            return enter(rest);
          });
        };
        try {
          return enter(others);
        } catch (cause) {
          throw isWary && isDamage(cause) ? new Suspicion('An index is damaged.', { cause }) : cause;
        }
      };
    // Git is asked only for a checkout's version, and the notice says so if it gave no answer.
    const asking = { signal: call.signal, warn: (): void => undefined };
    const ordered = others.toSorted((a, b) => compareText(a.root, b.root));
    return holding(ordered, () => withHistory(asking, (history) => work(joinWith(history))), call);
  }

  /** An indexer starts afresh when a query meets damage. The root's does so by itself, if the damage is still there. */
  function rebuild(indexer: Indexer, damage: unknown, call: CallOptions): Promise<void> {
    let isFirst = true;
    return indexer.readGraph(() => {
      if (!isFirst) return;
      isFirst = false;
      throw damage;
    }, call);
  }

  async function closeAllBut(wanted: readonly string[]): Promise<void> {
    const idle = [...indexers].filter(([folder]) => !wanted.includes(folder));
    for (const [folder] of idle) indexers.delete(folder);
    await Promise.all(idle.map(([, indexer]) => indexer.close()));
  }

  return {
    async during(work, call) {
      if (running === 0 && indexers.size > 0) await closeAllBut(membersAround(root).map((member) => member.root));
      if (findLinks(root).length === 0) return work((_snapshot, query) => query(undefined));
      running++;
      try {
        return await attempt(work, call, true);
      } catch (error) {
        if (!(error instanceof Suspicion)) throw error;
        await Promise.allSettled([...indexers.values()].map((indexer) => rebuild(indexer, error.cause, call)));
        return await attempt(work, call, false);
      } finally {
        running--;
      }
    },
    close: () => closeAllBut([]),
  };
}
