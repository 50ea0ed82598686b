// Shares a question out between the two checkers, and loads each when it is first needed.
import type { Workspace } from '../../../model/language.js';
import { messageOf } from '../../../support/errors.js';
import type { NativePrograms } from './native.js';
import { hasNativeChecker } from './native-install.js';
import type { createPrograms, Programs } from './program.js';
import type { Question, ScriptFile, Site, Verdict } from './protocol.js';
import { verdictsOn } from './verdicts.js';

export interface Checkers {
  /** Call with each new state of the project, and before the first question. */
  update(files: readonly ScriptFile[], workspace: Workspace): void;
  answer(question: Question, report: (done: number) => void): Promise<Verdict[]>;
  /** Call when the native checker's process has ended. Its library would go on writing to a descriptor that may be another file's by now. */
  forgetNative(): void;
}

interface State {
  files: readonly ScriptFile[];
  workspace: Workspace;
  classic?: Programs;
  native?: NativePrograms;
}

const isTypeScript = ({ path }: { path: string }): boolean => /\.[cm]?tsx?$/.test(path);

/** The files of a question's sites, and of the members that they may mean. */
function pathsOf({ sites, candidates }: Question): Set<string> {
  const meant = [...new Set(sites.map(({ name }) => name))].flatMap((name) => candidates.get(name) ?? []);
  return new Set([...sites, ...meant].map(({ path }) => path));
}

/** `isStopping` tells a native checker that was ended on purpose from one that failed. `onStart` follows its start. */
export function createCheckers(root: string, isStopping: () => boolean, onStart: () => void): Checkers {
  let usesNative = hasNativeChecker(root);
  let classicFor: ReturnType<typeof createPrograms> | undefined;
  let state: State | undefined;

  async function askClassic(now: State, question: Question, report: (done: number) => void): Promise<Verdict[]> {
    if (question.sites.length === 0 || isStopping()) return [];
    classicFor ??= (await import('./program.js')).createPrograms(root);
    now.classic ??= classicFor(now.files, now.workspace);
    return verdictsOn(now.classic.covering(pathsOf(question)), question, report);
  }

  async function askNative(now: State, question: Question, report: (done: number) => void): Promise<Verdict[]> {
    if (question.sites.length === 0) return [];
    try {
      now.native ??= (await import('./native.js')).nativePrograms(root, now.files, now.workspace, onStart);
      const checked = now.native.covering(pathsOf(question));
      return checked ? verdictsOn(checked, question, report) : [];
    } catch (error) {
      usesNative = false;
      now.native?.close();
      if (!isStopping())
        process.emitWarning(`TypeScript's native checker failed, so the other is used: ${messageOf(error)}`);
      return [];
    }
  }

  return {
    update(files, workspace) {
      state?.native?.close();
      state = { files, workspace };
    },
    forgetNative() {
      if (state) state.native = undefined;
    },
    async answer(question, report) {
      if (!state) throw new Error('it was told nothing of the project');
      // The native checker reads no components, and infers less from JavaScript.
      const suitsNative = (site: Site): boolean =>
        isTypeScript(site) && (question.candidates.get(site.name) ?? []).every(isTypeScript);
      const sites = usesNative ? question.sites.filter(suitsNative) : [];
      const first = await askNative(state, { ...question, sites }, report);
      const verdicts = new Map(first.map((verdict, at) => [sites[at], verdict]));
      const rest = question.sites.filter((site) => !verdicts.has(site));
      const second = await askClassic(state, { ...question, sites: rest }, (done) => report(first.length + done));
      for (const [at, verdict] of second.entries()) verdicts.set(rest[at], verdict);
      return question.sites.map((site) => verdicts.get(site) as Verdict);
    },
  };
}
