import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CographError } from '@cograph/core';
import { printAnswer, withProject } from '../../project-command.js';
import { throughLinks, writeAtomically } from '../../text-file.js';
import { openInBrowser } from './browser.js';
import { pageHtml } from './html.js';
import type { ViewFlags } from './index.js';
import { pageData } from './page-data.js';

/** `view --out src/cart.ts`, with the target in the wrong place, must neither cost a file nor leave HTML in one. */
function checkOut(out: string): string {
  const path = resolve(out);
  if (!/\.html?$/i.test(throughLinks(path)) || statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw new CographError(
      'INVALID_INPUT',
      `${path} is not an HTML file. Give --out a file name that ends in .html, such as radius.html.`,
    );
  return path;
}

export async function view(target: string | undefined, flags: ViewFlags): Promise<void> {
  const wantsDiff = flags.diff || flags.staged || flags.base !== undefined;
  if (wantsDiff && target !== undefined)
    throw new CographError('INVALID_INPUT', 'Give a target or ask for a diff, not both.');
  const out = flags.out === undefined ? undefined : checkOut(flags.out);
  const path = await withProject(flags, async (project) => {
    const options = { ...flags, chains: true };
    const impact =
      target !== undefined ? project.blast(target, options) : wantsDiff ? project.diff(options) : undefined;
    const html = pageHtml(await pageData(project, await impact, flags.memory));
    // Beside the index: that is in `.cograph`, unless the folder is read-only or a symlink could lead out of it.
    const page = out ?? join(dirname((await project.index()).indexPath), 'view.html');
    writeAtomically(page, html);
    return page;
  });
  const opened = flags.open && (await openInBrowser(path));
  const advice = flags.open && !opened ? '\nNo browser could be started here. Open that file in one.' : '';
  printAnswer(flags, { path, opened }, () => `${opened ? 'Opened' : 'Wrote'} ${path}${advice}`);
}
