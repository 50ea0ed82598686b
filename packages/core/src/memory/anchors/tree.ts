import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { realPathInside } from '../../files/read.js';
import { getOrCreate } from '../../support/collections.js';
import type { CodeAccess, CodeUnit } from './code.js';
import type { History } from './history.js';
import { type CodeVersion, placeText } from './records.js';

const TWINS_KEPT = 20;

/** A path from the project's root as one from the repository's top. `prefix` is the root as seen from there. */
export const fromRoot = (prefix: string, path: string): string => posix.join('.', prefix, path).replace(/\/$/, '');

export const toRoot = (prefix: string, path: string): string =>
  prefix ? posix.relative(`/${prefix}`, `/${path}`) || '.' : path;

/** The working tree in the terms of stored anchors, whose paths start at the repository's top. */
export class Tree {
  readonly code: CodeAccess;
  readonly history: History;
  readonly top: string;
  readonly prefix: string;
  /** By place, since many anchors may share one. A tree lasts for one snapshot. */
  private readonly present = new Map<string, CodeVersion | undefined>();
  private readonly kept = new WeakMap<CodeVersion, CodeVersion>();

  constructor(code: CodeAccess, history: History, top: string, prefix: string) {
    this.code = code;
    this.history = history;
    this.top = top;
    this.prefix = prefix;
  }

  /** Another folder of the repository shares this memory, but not this index. */
  isOutsideRoot(path: string): boolean {
    return !`${path}/`.startsWith(this.prefix);
  }

  /** What a symlink leads to outside the repository does not count. */
  exists(path: string): boolean {
    return existsSync(join(this.top, path)) && realPathInside(this.top, path) !== undefined;
  }

  /** What is at a place now. What the index does not hold can only be seen to exist. */
  at(path: string, symbol: string | null | undefined): CodeVersion | undefined {
    return getOrCreate(this.present, `${path}\0${symbol ?? ''}`, () => this.lookAt(path, symbol));
  }

  private lookAt(path: string, symbol: string | null | undefined): CodeVersion | undefined {
    const isOutside = this.isOutsideRoot(path);
    const unit = isOutside ? undefined : this.code.unit(toRoot(this.prefix, path), symbol ?? null);
    if (unit) return this.seen(unit);
    return (!symbol || isOutside) && this.exists(path) ? { path, symbol: symbol ?? undefined } : undefined;
  }

  lookalikesOf({ fingerprint, symbol }: CodeVersion): CodeVersion[] {
    const units = fingerprint ? this.code.withFingerprint(fingerprint, symbol ? 'symbol' : 'file') : [];
    return units.map((unit) => this.seen(unit));
  }

  /** Whether the code is what that fingerprint was taken of. */
  matches({ path, symbol, fingerprint }: CodeVersion, past: string): boolean {
    return past === fingerprint || (!symbol && past === this.code.textHash(toRoot(this.prefix, path)));
  }

  named(symbol: string): CodeVersion[] {
    return this.withOwnName(symbol).filter((now) => now.symbol === symbol);
  }

  /** Members of any class too. */
  withOwnName(name: string): CodeVersion[] {
    return this.code.named(name).map((unit) => this.seen(unit));
  }

  sourceOf({ path, symbol = '' }: CodeVersion): string {
    return this.code.source(toRoot(this.prefix, path), symbol);
  }

  imports(from: string, to: string): boolean {
    return this.code.imports(toRoot(this.prefix, from), toRoot(this.prefix, to));
  }

  /**
   * Adds what a later search for this code needs to know of today: which copies it has, and whether its name is unique.
   */
  forKeeping(version: CodeVersion): CodeVersion {
    if (!version.fingerprint) return version;
    const kept = this.kept.get(version) ?? this.withSurroundings(version);
    this.kept.set(version, kept);
    return kept;
  }

  private withSurroundings(version: CodeVersion): CodeVersion {
    const others = this.lookalikesOf(version).filter((twin) => placeText(twin) !== placeText(version));
    const namesakesFirst = others.sort(
      (a, b) => Number(b.symbol === version.symbol) - Number(a.symbol === version.symbol),
    );
    return {
      ...version,
      twins: others.length > 0 ? namesakesFirst.slice(0, TWINS_KEPT).map(placeText) : undefined,
      uniqueName: (version.symbol !== undefined && this.named(version.symbol).length === 1) || undefined,
      within: this.prefix || undefined,
    };
  }

  private seen({ path, symbol, fingerprint, tokens }: CodeUnit): CodeVersion {
    return { path: this.prefix + path, symbol: symbol ?? undefined, fingerprint, tokens };
  }
}
