// tRPC: each procedure is a route, `GET` or `POST` `<endpoint>/a.b.c`.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { readAdapter } from './adapters.js';
import { readClients } from './clients.js';
import { readServerCall } from './procedures.js';

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    readServerCall(file, call);
    readAdapter(file, call);
  }
  readClients(file);
}

export const trpc: Framework = {
  name: 'tRPC',
  reads:
    'Procedures as routes, through nested and merged routers, and their calls from clients and server-side callers.',
  languages: ['TypeScript'],
  // In a workspace, the client often comes from a package of the project's own that has this word in its name.
  imports: /trpc/i,
  dependencies: ['@trpc/server', '@trpc/client', '@trpc/react-query', '@trpc/tanstack-react-query', '@trpc/next'],
  read,
};
