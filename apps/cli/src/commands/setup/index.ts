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
    .option('--toolsets <a,b|all>', "the context server's toolsets")
    .option('--read-only', 'hide and refuse the tools that write memory')
    .action(async (flags) => (await import('./servers.js')).startCommand(flags));

  projectCommand(program, 'stop', "stop this project's background servers", ['stop', 'stop --all'])
    .option('--all', 'stop those of every project')
    .action(async (flags) => (await import('./servers.js')).stopCommand(flags));
}

export function addSetupCommands(program: Command): void {
  addEditorCommands(program);
  addServerCommands(program);
}
