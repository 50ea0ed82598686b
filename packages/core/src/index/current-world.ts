// A snapshot as the linker and the frameworks see a project.

import { readConfigText } from '../files/config-text.js';
import { languageOf } from '../frameworks/registry.js';
import { createWorld, type World, type WorldSource } from '../link/world.js';
import type { Snapshot } from './snapshot.js';
import { draftReader } from './store/wiring.js';

export function currentSource({ root, facts, byPath, paths }: Snapshot): WorldSource {
  const drafts = draftReader((path) => facts.wrappers(byPath.get(path)?.id ?? 0));
  return {
    definitions: (path) => facts.definitions(byPath.get(path)?.id),
    drafts: drafts.of,
    root,
    paths,
    languageOf,
    surface: (path) => facts.surface(byPath.get(path)?.id),
    providers: facts.providers,
    text: (path) => readConfigText(root, path),
  };
}

export const currentWorld = (snapshot: Snapshot): World => createWorld(currentSource(snapshot));
