// An import is bound to the checkout, which need not be the version that the importer installs.

import { folderOf } from '../../files/paths.js';
import type { Package, Pin } from '../../model/packaging.js';
import type { PackageImport } from './imports.js';
import { admits } from './ranges.js';
import { nameOf, type Repository, repositoryAt, type System } from './system.js';
import { packagingOf, type View } from './view.js';

/** Go's version of a commit without a tag ends in the start of its hash. */
const PSEUDO_VERSION = /\d{14}-([\da-f]{12})$/;

function headOf({ history }: System, { snapshot: { root } }: Repository): { commit?: string; tags: string[] } {
  return history.answer(root, `head of ${root}`, async (git) => {
    const [commit, ...names] =
      (await git(['log', '-1', '--format=%H, %D', '--decorate=short']))?.toString().trim().split(', ') ?? [];
    return { commit, tags: names.flatMap((name) => /^tag: (.*)/.exec(name)?.[1] ?? []) };
  });
}

/** How the checkout differs from what is asked for, if it does. */
function differenceOf(
  system: System,
  publisher: Repository,
  { version, folder }: Package,
  pin: Pin,
): string | undefined {
  if (version !== undefined) return admits(pin.range, version) ? undefined : `is at ${version}`;
  const { commit, tags } = headOf(system, publisher);
  const own = tags.flatMap((tag) =>
    folderOf(tag) === '' || folderOf(tag) === folder ? (/v?\d[^/]*$/.exec(tag) ?? []) : [],
  );
  const hash = PSEUDO_VERSION.exec(pin.written)?.[1];
  if (own.some((tag) => admits(pin.range, tag)) || (hash && commit?.startsWith(hash))) return undefined;
  if (own[0]) return `is at ${own[0]}`;
  // Without a version of its own, a checkout may well be within a range.
  if (!/^=?v?\d/.test(pin.range)) return undefined;
  return commit ? `is at the commit ${commit.slice(0, 7)}, which has no such tag` : 'does not tell its version';
}

/** One for each package, and each manifest or lock file that asks for another version of it. */
export function versionNotices(view: View, importer: Repository, imports: readonly PackageImport[]): string[] {
  const workspace = view.worldOf(importer);
  const distinct = new Map(imports.map((one) => [`${folderOf(one.path)} ${one.specifier}`, one]));
  const notices = [...distinct.values()].flatMap(({ path: from, specifier, package: wanted, publisher: mount }) => {
    const packaging = packagingOf(from);
    const key = `pin ${importer.mount}${folderOf(from)} ${specifier}`;
    const pin = view.keep(key, () => packaging?.pinOf({ workspace, from, specifier }, wanted));
    const publisher = repositoryAt(view.system, mount);
    const difference = pin && differenceOf(view.system, publisher, wanted, pin);
    return difference
      ? `${nameOf(importer)} asks for ${wanted.name} ${pin.written} in ${pin.path}, but the checkout ${nameOf(publisher)} ${difference}`
      : [];
  });
  return [...new Set(notices)];
}
