import { sep } from 'node:path';
import { CographError, embeddingSettings, type Memory, type Project } from '@cograph/core';
import { checkBackend, checkServers } from '../../doctor/checks.js';
import { examine, type Finding, ok, problem, type Verdict, warning } from '../../doctor/finding.js';
import { editorsNamed } from '../../editors/choose.js';
import { EDITORS, type Editor } from '../../editors/editors.js';
import { addHooks } from '../../editors/hook-settings.js';
import { addInstructions } from '../../editors/instruction-files.js';
import { register, speaksHttp } from '../../editors/registration.js';
import { type ProjectFlags, printAnswer, withProject } from '../../project-command.js';
import { serverStatus, startServers } from '../../servers/background.js';
import { rememberProject } from '../../servers/records.js';
import { print } from '../../terminal.js';
import { describeChanges, type LabelledChange, reportFailures } from './changes.js';
import { describeFindings } from './doctor.js';
import { askOnTerminal, type Questions, SUGGESTED } from './questions.js';
import { asHookChange, hasHooksToMove, nextSteps } from './register.js';
import { offerLinks } from './side-by-side.js';

interface SetupFlags extends ProjectFlags {
  yes?: boolean;
  client?: string[];
  http?: boolean;
  hooks?: boolean;
}

function chooseEditors({ client }: SetupFlags, ask: Questions): Promise<Editor[]> | Editor[] {
  if (client) return editorsNamed(client);
  const choices = EDITORS.map((editor) => ({ value: editor, label: editor.name, suggested: editor.isInstalled() }));
  return ask.choose('Which editors should use cograph? Those found are ticked.', choices);
}

async function indexProject(project: Project): Promise<Finding> {
  const { files, symbols } = await project.index();
  return { check: 'Index', ...ok(`${files} files and ${symbols} symbols in ${project.root}`) };
}

/** A key that merely happens to be in the shell is no reason to send the whole project out unasked. */
async function embedProject(project: Project, ask: Questions): Promise<Finding[]> {
  const finding = await checkBackend();
  const { backend, remote, host } = embeddingSettings();
  if (finding.level !== 'ok' || backend === 'local') return [finding];
  const isNamed = Boolean(process.env.EMBEDDING_BACKEND);
  if (remote && !(await ask.confirm(`Send the project's code to ${host} now, to embed it?`, isNamed))) return [finding];
  const embedded = await examine('Vectors', async () => {
    const status = await project.embed();
    return status.problem ? problem(status.problem) : ok(`${status.embedded} of ${status.chunks} chunks`);
  });
  return [finding, embedded];
}

async function connectEditors(
  editors: Editor[],
  root: string,
  flags: SetupFlags,
  ask: Questions,
): Promise<LabelledChange[]> {
  const changes: LabelledChange[] = editors.flatMap((editor) =>
    register([editor], root, flags.http && speaksHttp(editor, root) ? 'http' : 'stdio'),
  );
  const hasInstructions = editors.some(({ instructions }) => instructions);
  if (
    hasInstructions &&
    (await ask.confirm("Add a few lines to the agents' instruction files, on when to use which tool?", true))
  ) {
    changes.push(...addInstructions(editors, root).map((change) => ({ label: 'Instructions', ...change })));
  }
  const hasClaude = editors.some(({ id }) => id === 'claude-code');
  if (
    flags.hooks ||
    hasHooksToMove(editors, root) ||
    (hasClaude && (await ask.confirm("Add Claude Code hooks that show a file's memories and high risk?", false)))
  ) {
    changes.push(...addHooks(root).map(asHookChange));
  }
  return changes;
}

async function importFrom(memory: Memory, path: string): Promise<Verdict> {
  try {
    const { entitiesAdded, relationsAdded, errors } = await memory.importFile(path);
    const detail = `imported ${entitiesAdded} entities and ${relationsAdded} relations from ${path}`;
    return errors.length === 0 ? ok(detail) : warning(detail, `Left out: ${errors.slice(0, 3).join('; ')}`);
  } catch (error) {
    // A file that only has the name of a memory file is no reason to fail the setup.
    if (!(error instanceof CographError)) throw error;
    return warning(`${path} was not imported`, error.message);
  }
}

/** A file outside the project may be about any project, so it is offered and not suggested. */
async function importMemory({ memory, root }: Project, ask: Questions): Promise<Finding[]> {
  const found = memory.findImportable();
  if (found.length === 0) return [];
  const choices = found.map((path) => ({ value: path, label: path, suggested: path.startsWith(root + sep) }));
  const chosen = await ask.choose('Import the memory of other servers? Their files are not changed.', choices);
  const findings: Finding[] = [];
  for (const path of found) {
    const passedOver = warning(`${path} was not imported`, `To import it: cograph memory import "${path}"`);
    findings.push({ check: 'Memory', ...(chosen.includes(path) ? await importFrom(memory, path) : passedOver) });
  }
  return findings;
}

async function serveOverHttp(root: string): Promise<Finding> {
  return examine('HTTP', async () => {
    await startServers(root);
    return ok((await serverStatus(root)).map(({ url }) => url).join(' and '));
  });
}

export async function setupCommand(flags: SetupFlags): Promise<void> {
  const ask = flags.yes ? SUGGESTED : await askOnTerminal();
  const checks: Finding[] = [];
  const show = (lines: string[]): void => void (flags.json || print(lines.join('\n')));
  const report = (findings: Finding[]): void => {
    checks.push(...findings);
    show(describeFindings(findings));
  };

  await withProject(flags, async (project) => {
    const { root } = project;
    const editors = await chooseEditors(flags, ask);
    report(await offerLinks(root, ask));
    report([await indexProject(project)]);
    report(await embedProject(project, ask));
    const changes = await connectEditors(editors, root, flags, ask);
    rememberProject(root);
    show(describeChanges(changes));
    if (editors.length === 0) {
      report([{ check: 'Editors', ...warning('none was registered', 'Name yours: cograph setup --client <name>') }]);
    }
    report(await importMemory(project, ask));
    report([...(await checkServers(root)), ...(flags.http ? [await serveOverHttp(root)] : [])]);

    printAnswer(flags, { root, changes, checks }, () => nextSteps(editors, changes).join('\n'));
    reportFailures(changes);
    if (checks.some(({ level }) => level === 'problem')) process.exitCode = 1;
  });
}
