import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '@cograph/core/internal';
import { describe, expect, test } from 'vitest';
import { CLI } from '#test/cli.js';
import { makeFolder } from '#test/folders.js';
import { newMemory } from './stores.js';

describe.skipIf(process.platform === 'win32')('an output file', () => {
  test('keeps its mode and the links that lead to it, even before it exists', () => {
    const folder = makeFolder();
    const [first, second, target] = ['first', 'second', 'x'.repeat(255)].map((name) => join(folder, name));
    fs.symlinkSync('second', first);
    fs.symlinkSync(target, second);
    writeAtomically(first, 'old');
    fs.chmodSync(target, 0o660);
    writeAtomically(first, 'new');
    expect([fs.readFileSync(target, 'utf8'), fs.statSync(target).mode & 0o777]).toEqual(['new', 0o660]);
    expect([fs.readlinkSync(first), fs.readlinkSync(second)]).toEqual(['second', target]);
  });

  test('may be a pipe, or a stream that is open on a file', async () => {
    const folder = makeFolder({ log: 'earlier ' });
    const stream = fs.openSync(join(folder, 'log'), 'a');
    writeAtomically(`/dev/fd/${stream}`, 'text');
    fs.writeSync(stream, ' later');
    fs.closeSync(stream);
    expect(fs.readFileSync(join(folder, 'log'), 'utf8')).toBe('earlier text later');

    const pipe = join(folder, 'pipe');
    execFileSync('mkfifo', [pipe]);
    const reader = fs.openSync(pipe, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    writeAtomically(pipe, 'text');
    expect(fs.readFileSync(reader, 'utf8')).toBe('text');
    fs.closeSync(reader);
  });

  // A limit on file size fails a write part of the way through, as a full disk does.
  test('is left as it was when the disk is full', async () => {
    const path = join(makeFolder(), 'memory.jsonl');
    await newMemory(path).add({ content: 'long '.repeat(100_000) });
    const cwd = makeFolder({ 'all.json': 'the last export' });
    const command = [process.execPath, CLI, 'memory', 'export', 'all.json', '--memory-file-path', path];
    const limited = ['-c', 'trap "" XFSZ; ulimit -f 200; exec "$@"', 'sh', ...command];
    const { status, stderr } = spawnSync('sh', limited, { cwd, encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringContaining('all.json could not be written')]);
    expect([fs.readdirSync(cwd), fs.readFileSync(join(cwd, 'all.json'), 'utf8')]).toEqual([
      ['all.json'],
      'the last export',
    ]);
  });
});
