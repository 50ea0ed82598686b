// A network between a client and the test's server that can hold a message back, or fail at it.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** `lose` cuts the connection in place of the message. `deafen` delivers it, and cuts in place of the answer. */
export type Fate = 'pass' | 'lose' | 'deafen';

/** `decide` is given what a client sends, and whether it has written rows in its present transaction. */
export async function relayTo(port: number, decide: (message: string, hasWritten: boolean) => Fate | Promise<Fate>) {
  const sockets = new Set<Socket>();
  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: '127.0.0.1', noDelay: true });
    const cut = () => [client, server].map((socket) => socket.destroy());
    for (const socket of [client, server]) sockets.add(socket.on('error', cut).on('close', cut));
    let [isDeaf, hasWritten] = [false, false];
    let queue = Promise.resolve();
    server.on('data', (data) => (isDeaf ? cut() : client.write(data)));
    client.on('data', (data) => {
      queue = queue.then(async () => {
        const message = data.toString('latin1');
        if (message.includes('BEGIN')) hasWritten = false;
        const fate = await decide(message, hasWritten);
        hasWritten ||= message.includes('INSERT INTO cograph.records');
        isDeaf ||= fate === 'deafen';
        if (fate === 'lose') cut();
        else server.write(data);
      });
    });
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });
  return (relay.address() as AddressInfo).port;
}

export const isCommit = (message: string, hasWritten: boolean) => hasWritten && message.includes('COMMIT');

/** Holds back the first such message until `release`. */
export async function holding(port: number, isIt: (message: string, hasWritten: boolean) => boolean) {
  let release = () => {};
  let reach = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const reached = new Promise<void>((resolve) => {
    reach = resolve;
  });
  const relay = await relayTo(port, async (message, hasWritten): Promise<Fate> => {
    if (!isIt(message, hasWritten)) return 'pass';
    reach();
    await released;
    return 'pass';
  });
  return { port: relay, reached, release };
}
