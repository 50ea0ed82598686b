import { expect, test } from 'vitest';
import { callersOf, gapsIn } from '#test/graph.js';
import { projectOf } from '#test/project.js';

const callsOf = async (project, target) => (await callersOf(project, target)).filter((one) => one.startsWith('use.ts'));

test('a job reaches the worker of its queue', async () => {
  const project = await projectOf({
    'package.json': '{ "dependencies": { "bullmq": "5", "bull": "4" } }',
    'queues.ts': `import Bull from 'bull';
import { Queue, Worker } from 'bullmq';
export const mail = new Queue('mail');
export const video = new Bull('video');
function send() {}\nfunction cut() {}\nfunction plain() {}
new Worker('mail', send);
video.process('cut', 2, cut);
video.process(plain);`,
    'use.ts': `import { mail, video } from './queues';
export const invite = () => mail.add('invite', {});
export const trim = () => video.add('cut', {});
export const later = (queue) => queue.add('other', {});
export const upload = () => video.add({ id: 1 });`,
  });
  expect(await callsOf(project, 'send')).toEqual(['use.ts invite?', 'use.ts later?']);
  expect(await callsOf(project, 'cut')).toEqual(['use.ts trim?']);
  expect(await callsOf(project, 'plain')).toEqual(['use.ts upload?']);
});

test("a job reaches Nest's processors", async () => {
  const project = await projectOf({
    'work.ts': `import { Process, Processor } from '@nestjs/bull';
import { Processor as Host, WorkerHost } from '@nestjs/bullmq';
@Processor('video') export class Video { @Process({ name: 'cut' }) cut() {} @Process('join') join() {} }
@Host('mail') export class Mail extends WorkerHost { process() {} }`,
    'use.ts': `import { InjectQueue } from '@nestjs/bull';
import { Queue } from 'bull';
export class Jobs {
  constructor(@InjectQueue('video') private video: Queue, @InjectQueue('mail') private mail: Queue) {}
  trim() { this.video.add('cut', {}); }
  invite() { this.mail.add('invite', {}); }
}`,
  });
  expect(await callsOf(project, 'Video.cut')).toEqual(['use.ts Jobs.trim?']);
  expect(await callsOf(project, 'Video.join')).toEqual([]);
  expect(await callsOf(project, 'Mail.process')).toEqual(['use.ts Jobs.invite?']);
  expect(gapsIn(await project.callers('Mail.process'))).toEqual([]);
});

test("an event reaches its listeners, and those of a library's emitter stay unknown", async () => {
  const project = await projectOf({
    'bus.ts': `import { EventEmitter } from 'node:events';
import { socket } from 'sockets';
class Bus extends EventEmitter {}
export const bus = new Bus();
function onPaid() {}\nfunction onJoin() {}
bus.on('paid', onPaid);
socket.on('join', onJoin);`,
    'use.ts': `import { bus } from './bus';
export const pay = () => bus.emit('paid');
export const ship = () => bus.emit('shipped');
export const untyped = (some) => some.emit('paid');`,
  });
  expect(await callsOf(project, 'onPaid')).toEqual(['use.ts pay?', 'use.ts untyped?']);
  expect(gapsIn(await project.callers('onPaid'))).toEqual([]);
  expect(gapsIn(await project.callers('onJoin'))).toMatchObject([{ code: 'handed_over' }]);
});

test('a listener or a worker that nothing sets going makes an answer incomplete', async () => {
  const project = await projectOf({
    'package.json': '{ "main": "main.ts", "dependencies": { "bullmq": "5" } }',
    'main.ts': `import { EventEmitter } from 'node:events';
import { Worker } from 'bullmq';
function onPaid() {}
function onLost() {}
function resize() {}
const bus = new EventEmitter();
bus.on('paid', onPaid);
bus.on('lost', onLost);
bus.emit('paid');
new Worker('images', resize);`,
  });
  for (const name of ['onLost', 'resize'])
    expect(await project.callers(name)).toMatchObject({
      complete: false,
      unknowns: [{ code: 'handler_without_sender' }],
    });
  expect(await project.callers('onPaid')).toMatchObject({ complete: true });
});
