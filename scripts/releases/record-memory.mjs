// Has a release write its memory database, change files and JSON export, and notes what it reads back from each.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addKnowledge, addNotes, addNotesThatDrift, anchorTargets, changeAndRemove } from './sample-memory.mjs';
import { readWhole, STORED_FORMS } from './stored-memory.mjs';

/** One item a line, which keeps the file small and its lines searchable. */
function readingText(reading) {
  const list = ([name, items]) => `"${name}": [\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  return `{\n${Object.entries(reading).map(list).join(',\n')}\n}\n`;
}

/** `openProject` is the release's own. `release` is its folder, which has `source`, `earlier` and `targets.txt`. */
export async function recordMemory(openProject, release, scratch) {
  async function checkoutOf(person) {
    const root = join(scratch, person);
    cpSync(join(release, 'source'), root, { recursive: true });
    execFileSync('git', ['init', '-q'], { cwd: root });
    execFileSync('git', ['config', 'user.name', person], { cwd: root });
    return openProject({ root });
  }

  const teammate = await checkoutOf('Grace');
  await teammate.memory.add({ content: 'A teammate wrote this', anchors: ['depot/parcel.go#Parcel.Save'] });
  await teammate.memory.sync();
  await teammate.close();

  const project = await checkoutOf('Ada');
  const { root, memory } = project;
  cpSync(join(teammate.root, '.cograph-memory'), join(root, '.cograph-memory'), { recursive: true });
  cpSync(join(release, 'earlier'), root, { recursive: true });
  const { toConfirm } = await addNotesThatDrift(memory);
  cpSync(join(release, 'source'), root, { recursive: true });
  await memory.update(toConfirm.id);
  await anchorTargets(memory, readFileSync(join(release, 'targets.txt'), 'utf8').trim().split('\n'));
  await addNotes(memory);
  await addKnowledge(memory);
  await memory.sync();
  await changeAndRemove(memory);
  await memory.sync();
  await memory.compact();
  writeFileSync(join(release, 'export.json'), `${await memory.export('json')}\n`);
  const database = (await memory.health()).path;
  await project.close();
  cpSync(database, join(release, 'memory.sqlite'));
  cpSync(join(root, '.cograph-memory'), join(release, 'changes'), { recursive: true });

  mkdirSync(join(release, 'readings'));
  for (const [form, load] of Object.entries(STORED_FORMS)) {
    const reader = await checkoutOf(`reader of ${form}`);
    await load(release, reader);
    writeFileSync(join(release, 'readings', `${form}.json`), readingText(await readWhole(reader.memory)));
    await reader.close();
  }
}
