import { channel } from 'node:diagnostics_channel';

const updates = channel('cograph:large-update');

/** Publishes `start` and `end` around the work, for a program that wants to tune its process meanwhile. */
export async function asLargeUpdate<T>(work: () => Promise<T>): Promise<T> {
  updates.publish('start');
  try {
    return await work();
  } finally {
    updates.publish('end');
  }
}
