import type { Command } from 'commander';
import { projectCommand } from '../../project-command.js';

const CLIENT_HELP =
  'claude-code, claude-desktop, cursor, vscode, windsurf, antigravity, codex, gemini or all; may be repeated';
const HOOKS_HELP = "add Claude Code hooks that show the last checkpoint, and a file's memories and high risk";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(',')];

function addEditorCommands(program: Command): void {
  projectCommand(program, 'register', "add both servers to an editor's config", [
    'register                     # Claude Code, over stdio',
    'register --client cursor,vscode',
    'register --http              # Cursor, and Windsurf if it is installed',
    'register --client all --dry-run',
  ])
    .option('--client <name>', CLIENT_HELP, collect)
    .option('--http', 'connect to the servers that `cograph start` runs')
    .option('--hooks', HOOKS_HELP)
    .option('--dry-run', 'show the entries, and write nothing')
    .action(async (flags) => (await import('./register.js')).registerCommand(flags));

  projectCommand(program, 'unregister', "remove this project's entries and hooks from the editors' configs", [
    'unregister',
    'unregister --client cursor',
    'unregister --hooks',
  ])
    .option('--client <name>', `${CLIENT_HELP} (default: all)`, collect)
    .option('--hooks', 'remove only the Claude Code hooks')
    .option('--dry-run', 'write nothing')
    .action(async (flags) => (await import('./register.js')).unregisterCommand(flags));

  projectCommand(program, 'instructions', 'print the snippet that tells an agent when to use which tool', [
    'instructions',
    'instructions --write --client claude-code',
  ])
    .option('--write', 'add it to the instruction files that the editors read, or update it there')
    .option('--client <name>', `${CLIENT_HELP} (default: those installed)`, collect)
    .action(async (flags) => (await import('./instructions.js')).instructionsCommand(flags));
}

function addServerCommands(program: Command): void {
  projectCommand(program, 'start', 'run both servers in the background over HTTP, on PORT_CG and PORT_BR', [
    'start',
    'start --silent     # in a shell profile; outside a project it serves the one last set up',
  ])
    .option('--silent', 'print nothing but errors')
    .option('--toolsets <a,b|all>', "the context server's toolsets; lean is for both servers")
    .option('--read-only', 'hide and refuse the tools that write memory')
    .action(async (flags) => (await import('./servers.js')).startCommand(flags));

  projectCommand(program, 'stop', "stop this project's background servers", ['stop', 'stop --all'])
    .option('--all', 'stop those of every project')
    .action(async (flags) => (await import('./servers.js')).stopCommand(flags));
}

function addLinkCommands(program: Command): void {
  projectCommand(program, 'link <path>', 'join another repository to this one, so that answers see across both', [
    'link ../web',
    'link ../reports --shared-database',
  ])
    .option('--shared-database', 'the two use one database, so their tables meet')
    .option('--no-shared-database', 'take that back')
    .action(async (path: string, flags) => (await import('./links.js')).linkCommand(path, flags));

  projectCommand(program, 'unlink <path>', 'take a link away, on both sides', ['unlink ../web']).action(
    async (path: string, flags) => (await import('./links.js')).unlinkCommand(path, flags),
  );
}

export function addSetupCommands(program: Command): void {
  projectCommand(program, 'setup', 'index this project and connect the installed editors to it', [
    'setup',
    'setup --yes --hooks',
    'setup --client cursor --http',
  ])
    .option('-y, --yes', 'ask nothing')
    .option('--client <name>', `${CLIENT_HELP} (default: those installed)`, collect)
    .option('--http', 'start the servers in the background, and connect the editors to those')
    .option('--hooks', HOOKS_HELP)
    .action(async (flags) => (await import('./setup.js')).setupCommand(flags));

  addEditorCommands(program);
  addServerCommands(program);
  addLinkCommands(program);

  projectCommand(program, 'status', 'show the index, links, memory, the embedding backend and the servers', [
    'status',
    'status --json',
  ]).action(async (flags) => (await import('./status.js')).statusCommand(flags));

  projectCommand(program, 'doctor', 'check the installation, and say how to fix what is wrong', ['doctor']).action(
    async (flags) => (await import('./doctor.js')).doctorCommand(flags),
  );

  program
    .command('hook', { hidden: true })
    .description('answer a Claude Code hook event, read from stdin')
    .option('--root <dir>', "the project's folder")
    .action(async (flags) => (await import('./hook.js')).hookCommand(flags));
}
