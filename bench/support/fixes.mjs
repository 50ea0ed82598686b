// Changes whose files are known, each as { id, base, text, labels }: the task's words, and the commit to ask them at.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const SOURCE = /\.(tsx?|jsx?|py|go|rs|java)$/;
const TEST = /(^|[/._])(tests?|spec)[/._]/;
const MAX_LABELS = 3;
/** Such a message is no task. */
const ROUTINE = /^(\w+(\(.*?\))?: )?(bump|release|revert|merge|upgrade|v?\d+\.\d+)/i;

export const isSource = (path) => SOURCE.test(path) && !TEST.test(path);

export const gitIn =
  (root) =>
  (...args) =>
    execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });

/** The newest commits that edit a few source files, oldest first. */
export function fixesFromCommits(git, count) {
  return git('log', '-3000', '--no-merges', '--no-renames', '--name-only', '--diff-filter=M', '--format=%x01%H%B%x02')
    .split('\x01')
    .slice(1)
    .map((entry) => {
      const [head, paths] = entry.split('\x02');
      const id = head.slice(0, 40);
      return { id, base: `${id}^`, text: head.slice(40).trim(), labels: paths.split('\n').filter(isSource) };
    })
    .filter(({ text, labels }) => text && !ROUTINE.test(text) && labels.length > 0 && labels.length <= MAX_LABELS)
    .slice(0, count)
    .reverse();
}

/** One repository's tasks in a file of SWE-bench's records, one a line, oldest first. */
export function fixesFromReports(git, file, repository) {
  const timeOf = ({ base }) => Number(git('log', '-1', '--format=%ct', base));
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map((record) => ({ ...record, ...record.meta_data }))
    .filter(({ repo }) => repo === repository)
    .map((task) => ({
      id: task.instance_id,
      base: task.base_commit,
      text: task.problem_statement,
      labels: [...task.patch.matchAll(/^diff --git a\/(\S+)/gm)].map(([, path]) => path),
    }))
    .sort((a, b) => timeOf(a) - timeOf(b));
}
