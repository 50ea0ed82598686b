// A folder that holds several repositories is most likely one system.

import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { openProject } from '@cograph/core';
import { findCheckout } from '@cograph/core/internal';
import { type Finding, ok, warning } from '../../doctor/finding.js';
import type { Questions } from './questions.js';

/** A folder with more is more likely all of somebody's code. */
const MAX_SUGGESTED = 6;

/** One checkout of each, the main one where that is here. */
function repositoriesIn(folder: string): string[] {
  if (findCheckout(folder)) return [];
  const checkouts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => findCheckout(join(folder, name)) ?? [])
    .filter(({ top, repository }) => top !== repository)
    .sort((a, b) => Number(a.top === a.main) - Number(b.top === b.main));
  return [...new Map(checkouts.map(({ repository, top }) => [repository, top])).values()].sort();
}

export async function offerLinks(folder: string, ask: Questions): Promise<Finding[]> {
  const found = repositoriesIn(folder);
  if (found.length < 2) return [];
  const choices = found.map((root) => ({
    value: root,
    label: basename(root),
    suggested: found.length <= MAX_SUGGESTED,
  }));
  const chosen = await ask.choose(
    'This folder holds several repositories. Link them, so that each sees its users in the others?',
    choices,
  );
  if (chosen.length < 2) {
    const how = `To link two, run this in one of them: cograph link ../${basename(found[1] as string)}`;
    return [{ check: 'Links', ...warning(`the ${found.length} repositories here were not linked`, how) }];
  }
  for (const [at, root] of chosen.entries()) {
    const project = await openProject({ root });
    try {
      for (const other of chosen.slice(at + 1)) await project.link(other);
    } finally {
      await project.close();
    }
  }
  const names = chosen.map((root) => basename(root)).join(', ');
  return [{ check: 'Links', ...ok(`linked ${names}; run \`cograph setup\` in each one that you open by itself`) }];
}
