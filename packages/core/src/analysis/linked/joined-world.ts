// One world of several repositories, in which an import of a linked package leads to its source. The paths of `home` are
// its own, and all others are mounted. Each file's imports are resolved by the configs of its own repository.

import { nameOf } from '../../files/paths.js';
import { languageOf } from '../../frameworks/registry.js';
import type { Draft } from '../../link/wiring/drafts.js';
import { createWorld, type World } from '../../link/world.js';
import type { ImportKind } from '../../model/facts.js';
import type { Language, Resolution } from '../../model/language.js';
import { getOrCreate } from '../../support/collections.js';
import { locate, mounted, type Repository } from './system.js';
import { resolveAcross, type View } from './view.js';

/** A linked package's wrapper may make a request or send a job for its caller. Routers stay in their repository. */
export const isSending = ({ kind }: Draft): boolean => kind === 'request' || kind === 'consume';

/** `others` are the repositories whose files may add members to a type. */
export function joinedWorld(view: View, home: Repository, others: readonly Repository[]): World {
  const at = (path: string): [Repository, string] => locate(view.system, home, path);
  const placed = (repository: Repository, found: Resolution): Resolution => {
    const place = (path: string): string => (repository === home ? path : repository.mount + path);
    const companions = found.companions?.map(place);
    return found.kind === 'files' ? { ...found, files: found.files.map(place), companions } : { ...found, companions };
  };
  const resolve = (specifier: string, from: string, _: unknown, kind: ImportKind): Resolution => {
    const [importer, path] = at(from);
    const { own, linked } = resolveAcross(view, importer, path, specifier, kind);
    const here = placed(importer, own);
    const there = linked && placed(linked.publisher, linked.resolution);
    if (there?.kind !== 'files') return here;
    if (here.kind !== 'files') return there;
    const added = there.files.filter((one) => !here.files.some((other) => nameOf(other) === nameOf(one)));
    return { ...there, files: [...here.files, ...added] };
  };
  const languages = new Map<Language, Language>();
  const ask =
    <Question extends 'surface' | 'text' | 'definitions'>(question: Question) =>
    (path: string) => {
      const [repository, own] = at(path);
      return view.sourceOf(repository)[question](own) as ReturnType<ReturnType<View['sourceOf']>[Question]>;
    };
  const source = view.sourceOf(home);
  return createWorld({
    root: source.root,
    paths: {
      with: (part, key) => source.paths.with(part, key),
      under: (folder) => source.paths.under(folder),
      has(path) {
        const [repository, own] = at(path);
        return view.sourceOf(repository).paths.has(own);
      },
    },
    languageOf(path) {
      const language = languageOf(at(path)[1]);
      return language && getOrCreate(languages, language, () => ({ ...language, resolve }));
    },
    surface: ask('surface'),
    text: ask('text'),
    definitions: ask('definitions'),
    drafts(id) {
      const [repository, own] = at(id);
      const drafts = view.sourceOf(repository).drafts(own);
      return repository === home || drafts.length === 0 ? drafts : mounted(repository, drafts.filter(isSending));
    },
    providers: (key) => [
      ...source.providers(key),
      ...others.flatMap((other) =>
        view
          .sourceOf(other)
          .providers(key)
          .map(({ path, value }) => ({ path: other.mount + path, value })),
      ),
    ],
  });
}
