import { CographError, type Memory, type Progress, type Project } from '@cograph/core';
import {
  type CallOutcome,
  type ClientState,
  describeTool,
  dispatch,
  type Resource,
  type ToolContext,
} from '@cograph/tools';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListRootsResultSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
  RootsListChangedNotificationSchema,
  type ServerNotification,
  type ServerRequest,
  SubscribeRequestSchema,
  UnsubscribeRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { Host } from './host.js';
import { log, logFault } from './log.js';
import { risingProgress } from './progress.js';
import { type ListRoots, rootFinder } from './roots.js';
import { VERSION } from './version.js';

type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;
type InContext = <T>(request: Request, work: (context: ToolContext) => Promise<T>) => Promise<T>;

const ROOTS_TIMEOUT_MS = 5000;
const RESOURCE_NOT_FOUND = -32002;

export interface Session {
  server: Server;
  /** Resolves once no call is running. */
  idle(): Promise<unknown>;
}

function toResult({ text, notes = [], structured, isError }: CallOutcome): CallToolResult {
  return {
    content: [text, ...notes].map((block) => ({ type: 'text', text: block })),
    ...(structured && { structuredContent: structured }),
    ...(isError && { isError }),
  };
}

function projectFinder(server: Server, host: Host): (request: Request) => Promise<Project> {
  const finder = rootFinder(host);
  server.setNotificationHandler(RootsListChangedNotificationSchema, finder.forget);
  return async (request) => {
    // Asked within the call, so that over HTTP the question travels on a stream that the client is reading.
    const list: ListRoots = () =>
      request.sendRequest({ method: 'roots/list' }, ListRootsResultSchema, { timeout: ROOTS_TIMEOUT_MS });
    return host.projectAt(await finder.find(server.getClientCapabilities()?.roots && list));
  };
}

async function findMemory({ config, ownMemory }: Host, project: () => Promise<Project>): Promise<Memory> {
  if (ownMemory && config.memoryFilePath === undefined) return ownMemory();
  try {
    return (await project()).memory;
  } catch (error) {
    if (ownMemory && error instanceof CographError && error.code === 'INVALID_ROOT') return ownMemory();
    throw error;
  }
}

function progressSender(request: Request): ((progress: Progress) => void) | undefined {
  const progressToken = request._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  return risingProgress((notice) => {
    request
      .sendNotification({ method: 'notifications/progress', params: { progressToken, ...notice } })
      .catch((error: Error) => log(`Progress was not delivered: ${error.message}`));
  });
}

function serveResources(server: Server, host: Host, resources: Resource[], inContext: InContext): void {
  const subscribed = new Set<string>();
  const find = (uri: string): Resource => {
    const resource = resources.find((candidate) => candidate.uri === uri);
    if (!resource) throw new McpError(RESOURCE_NOT_FOUND, `There is no resource ${uri}.`);
    return resource;
  };
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: resources.map(({ uri, name, description, mimeType }) => ({ uri, name, description, mimeType })),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }, request) => {
    const resource = find(uri);
    const text = await inContext(request, (context) => resource.read(context)).catch((error: unknown) => {
      if (!(error instanceof CographError)) logFault(error);
      throw error;
    });
    return { contents: [{ uri, mimeType: resource.mimeType, text }] };
  });
  server.setRequestHandler(SubscribeRequestSchema, ({ params }) => {
    subscribed.add(find(params.uri).uri);
    return {};
  });
  server.setRequestHandler(UnsubscribeRequestSchema, ({ params }) => {
    subscribed.delete(params.uri);
    return {};
  });

  const announce = (): void => {
    for (const uri of subscribed) {
      server.sendResourceUpdated({ uri }).catch((error: Error) => log(`An update was not delivered: ${error.message}`));
    }
  };
  host.events.on('write', announce);
  server.onclose = () => host.events.off('write', announce);
}

/** One client's view of the server: its own root, state and subscriptions. */
export function createSession(host: Host): Session {
  const { name, instructions, resources = [], quietAboutUnknownArguments } = host.config;
  const capabilities = { tools: {}, ...(resources.length > 0 && { resources: { subscribe: true } }) };
  const server = new Server({ name, version: VERSION }, { capabilities, instructions });
  server.onerror = (error) => log(error.message);

  const client: ClientState = {};
  const findProject = projectFinder(server, host);
  const running = new Set<Promise<unknown>>();

  const inContext: InContext = async (request, work) => {
    // Found once, so that a call's code and memory are of the same checkout.
    let found: Promise<Project> | undefined;
    const project = (): Promise<Project> => {
      found ??= findProject(request);
      return found;
    };
    const memory = (): Promise<Memory> => findMemory(host, project);
    // Work that outlives its call, such as an update that others share, must not report to it any more.
    let report = progressSender(request);
    const onProgress = (progress: Progress): void => report?.(progress);
    const result = work({ project, memory, client, call: { signal: request.signal, onProgress } });
    running.add(result);
    try {
      return await result;
    } finally {
      report = undefined;
      running.delete(result);
    }
  };

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...host.inventory.served.values()].map(describeTool),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, request) => {
    const outcome = await inContext(request, (context) =>
      dispatch(host.inventory, params, context, { quietAboutUnknownArguments, onFault: logFault }),
    );
    if (!outcome.isError && host.inventory.served.get(params.name)?.access !== 'read') host.events.emit('write');
    return toResult(outcome);
  });
  if (resources.length > 0) serveResources(server, host, resources, inContext);

  return { server, idle: () => Promise.allSettled(running) };
}
