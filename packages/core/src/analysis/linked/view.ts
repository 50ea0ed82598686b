// The repositories as the linker sees them, with the root in one of its states.

import { PACKAGINGS } from '../../frameworks/packagings.js';
import { languageOf } from '../../frameworks/registry.js';
import { currentSource } from '../../index/current-world.js';
import { createWorld, type World, type WorldSource } from '../../link/world.js';
import type { ImportKind } from '../../model/facts.js';
import type { Resolution } from '../../model/language.js';
import type { Binding, Package, Packaging } from '../../model/packaging.js';
import type { Statement } from '../../model/wiring.js';
import { firstDefined, getOrCreate } from '../../support/collections.js';
import { isAside } from '../openings/usage.js';
import type { Repository, System } from './system.js';

export interface View {
  system: System;
  sourceOf(repository: Repository): WorldSource;
  /** It knows of no other repository. */
  worldOf(repository: Repository): World;
  statementsOf(repository: Repository): [path: string, Statement[]][];
  /** Works something out once for this state of the repositories. It must be plain data. */
  keep<Value>(key: string, compute: () => Value): Value;
}

/** The root as it is not in the index. */
export interface OtherState {
  source: WorldSource;
  statements?: [path: string, Statement[]][];
}

export function viewOf(system: System, state?: OtherState): View {
  const sources = new Map<Repository, WorldSource>(state ? [[system.root, state.source]] : []);
  const statements = new Map(state?.statements ? [[system.root, state.statements]] : []);
  const worlds = new Map<Repository, World>();
  const kept = state ? new Map<string, unknown>() : system.kept;
  const sourceOf = (one: Repository): WorldSource => getOrCreate(sources, one, () => currentSource(one.snapshot));
  return {
    system,
    sourceOf,
    worldOf: (one) => getOrCreate(worlds, one, () => createWorld(sourceOf(one))),
    statementsOf: (one) => getOrCreate(statements, one, () => one.snapshot.facts.statements()),
    keep: <Value>(key: string, compute: () => Value) => getOrCreate(kept, key, compute) as Value,
  };
}

export function packagingOf(path: string): Packaging | undefined {
  const family = languageOf(path)?.semantics.family;
  return PACKAGINGS.find((one) => one.family === family);
}

const COPIED = /(^|\/)(vendor(ed)?|third[_-]party|templates?)\//;

/** A fixture or a copy may bear any package's name. */
export function packagesOf(view: View, repository: Repository, packaging: Packaging): Package[] {
  return view.keep(`packages ${repository.mount} ${packaging.family}`, () =>
    packaging
      .published(view.worldOf(repository))
      .filter(({ folder }) => !COPIED.test(folder) && !isAside(repository.snapshot, folder))
      .sort((a, b) => a.folder.length - b.folder.length),
  );
}

export interface Resolved {
  /** What the importer's own repository makes of it. */
  own: Resolution;
  linked?: Binding & { publisher: Repository };
}

export function resolveAcross(
  view: View,
  importer: Repository,
  from: string,
  specifier: string,
  kind: ImportKind = 'static',
): Resolved {
  const workspace = view.worldOf(importer);
  return workspace.memo(`across ${from} ${kind} ${specifier}`, (): Resolved => {
    const own = languageOf(from)?.resolve?.(specifier, from, workspace, kind) ?? { kind: 'missing' };
    const packaging = packagingOf(from);
    const isSettled = own.kind === 'files' && own.files.length > 0;
    if (!packaging || (isSettled && !(packaging.splitsModules && specifier.endsWith('*')))) return { own };
    const linked = firstDefined(importer.links, ({ to: publisher }) => {
      const packages = packagesOf(view, publisher, packaging);
      const binding =
        packages.length > 0
          ? packaging.bind({ workspace, from, specifier }, packages, view.worldOf(publisher))
          : undefined;
      return binding && { ...binding, publisher };
    });
    return { own, linked };
  });
}
