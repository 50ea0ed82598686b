// The statuses of all anchors are kept through any edit that cannot alter one of them.

import type { Delta } from '../../index/delta.js';
import { altersFileList, altersGraph } from '../../index/delta.js';
import type { Derived } from '../../index/derived.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { Followed } from './follow.js';
import type { Survey } from './tracker.js';

export interface LastSurvey {
  survey?: Survey;
  /** The state of memory that it was made for. */
  state?: string;
}

function mayBeAltered({ anchor, status, found }: Followed, delta: Delta, { byPath }: Snapshot): boolean {
  if (!anchor.place.path) return altersGraph(delta);
  const known = [anchor.place, ...anchor.versions].flatMap(({ path }) => path ?? []);
  // Code that is lost, or was found by a search, may turn up in any file.
  if (status === 'missing' || !known.includes(found?.path ?? '')) return delta.edited.size > 0;
  return known.some((path) => delta.edited.has(byPath.get(path)?.id ?? 0));
}

export const LAST_SURVEY: Derived<LastSurvey> = {
  build: () => ({}),
  update(last, delta, snapshot) {
    if (!last.survey || altersFileList(delta)) return undefined;
    for (const anchors of last.survey.byOwner.values())
      if (anchors.some((followed) => mayBeAltered(followed, delta, snapshot))) return undefined;
    return last;
  },
};
