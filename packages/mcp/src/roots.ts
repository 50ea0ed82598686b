import { fileURLToPath } from 'node:url';
import { findRoot } from '@cograph/core';
import { log } from './log.js';

/** Whether `--root` or `PROJECT_ROOT` names the project. An editor passes a variable that it does not know as written. */
export function isRootNamed(root: string | undefined): boolean {
  return [root, process.env.PROJECT_ROOT].some((value) => value && !/\$\{[^}]*\}/.test(value));
}

/** The first of the client's roots that may be a project, if it has one. */
export async function firstUsableRoot(list: () => Promise<{ roots: { uri: string }[] }>): Promise<string | undefined> {
  // Some clients announce roots and then refuse to list them.
  const { roots } = await list().catch((error: Error) => {
    log(`The client did not list its roots: ${error.message}`);
    return { roots: [] };
  });
  for (const { uri } of roots) {
    try {
      return findRoot({ root: fileURLToPath(uri) });
    } catch (error) {
      log(`The client's root ${uri} was passed over: ${error instanceof Error ? error.message : error}`);
    }
  }
  return undefined;
}
