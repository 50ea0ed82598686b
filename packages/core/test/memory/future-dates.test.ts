import { expect, onTestFinished, test, vi } from 'vitest';
import { makeRepo } from '#test/folders.js';
import { openAt } from '#test/project.js';

const DAY = 86_400_000;

test('what a clock years ahead dated does not pass for the latest', async () => {
  const root = makeRepo({ 'a.ts': '' });
  const now = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], now });
  onTestFinished(() => void vi.useRealTimers());
  const saveOn = async (day: number) => {
    vi.setSystemTime(now + day * DAY);
    const { memory } = await openAt(root);
    await memory.checkpoints.save(`day ${day}`);
    return memory;
  };
  await saveOn(0);
  await saveOn(4000);
  const memory = await saveOn(2);
  expect((await memory.checkpoints.latest())?.summary).toBe('day 2');
  const daily = (await memory.backups()).filter(({ reason }) => reason === 'daily');
  expect(daily[0].createdAt).toBe(new Date(now + 2 * DAY).toISOString());
});
