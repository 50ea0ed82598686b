// A snapshot as the linker and the frameworks see a project.

import { readConfigText } from '../files/config-text.js';
import { languageOf } from '../frameworks/registry.js';
import { createWorld, type World, type WorldSource } from '../link/world.js';
import { once } from '../support/lazy.js';
import type { Snapshot } from './snapshot.js';

export function currentSource({ root, facts, byPath }: Snapshot): WorldSource {
  const drafts = once(facts.drafts);
  return {
    definitions: (path) => facts.definitions(byPath.get(path)?.id),
    drafts: (id) => drafts().get(id) ?? [],
    root,
    paths: byPath,
    languageOf,
    surface: (path) => facts.surface(byPath.get(path)?.id),
    providers: facts.providers,
    text: (path) => readConfigText(root, path),
  };
}

export const currentWorld = (snapshot: Snapshot): World => createWorld(currentSource(snapshot));
