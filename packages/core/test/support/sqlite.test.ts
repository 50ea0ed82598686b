import { test } from 'vitest';
import { makeFolder } from '#test/folders.js';
import { checkContract } from '#test/sqlite-contract.mjs';
import { openDatabase } from '../../src/support/sqlite.js';

// The install tests run the same contract on the other Nodes and on Bun.
test("this runtime's driver keeps values whole, and names each failure by SQLite's code", () => {
  checkContract(openDatabase, makeFolder());
});
