// Compiles Truth.cs against the Roslyn libraries in the .NET SDK's own folder, so that no package has to be restored.
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from './tools.mjs';

const librariesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.dll'))
    .map((name) => join(folder, name));
const lastIn = (folder) => join(folder, readdirSync(folder).sort().at(-1));

export function csharp(root) {
  const [, version, sdks] = /(\S+) \[(.*)\]\s*$/.exec(run('dotnet', ['--list-sdks']));
  const roslyn = join(sdks, version, 'Roslyn/bincore');
  const packs = ['NETCore', 'AspNetCore'].map((name) =>
    lastIn(join(lastIn(join(sdks, `../packs/Microsoft.${name}.App.Ref`)), 'ref')),
  );
  const scratch = mkdtempSync(join(tmpdir(), 'cograph-bench-'));
  for (const name of ['Microsoft.CodeAnalysis.dll', 'Microsoft.CodeAnalysis.CSharp.dll'])
    copyFileSync(join(roslyn, name), join(scratch, name));
  const references = [...librariesIn(packs[0]), ...librariesIn(scratch)].map((path) => `-r:${path}`);
  copyFileSync(join(roslyn, 'csc.runtimeconfig.json'), join(scratch, 'Truth.runtimeconfig.json'));
  const [source, program] = [fileURLToPath(new URL('./Truth.cs', import.meta.url)), join(scratch, 'Truth.dll')];
  run(
    'dotnet',
    [join(roslyn, 'csc.dll'), '-nologo', '-nowarn:1701', '-optimize', `-out:${program}`, ...references, source],
    {
      stdio: ['pipe', 2, 2],
    },
  );
  const truth = JSON.parse(run('dotnet', [program, root, ...packs]));
  rmSync(scratch, { recursive: true });
  return truth;
}
