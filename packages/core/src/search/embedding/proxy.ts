// Node's `fetch` ignores the proxy variables that curl, git and npm follow.
import { BlockList, isIP } from 'node:net';
import type { Dispatcher } from 'undici';
import type { Environment } from '../../api/types/embedding.js';
import { CographError } from '../../support/errors.js';
import { settingOf } from './settings.js';

interface ProxyChoice {
  variable: string;
  url: URL;
}

interface RequestOptions {
  method?: string;
  headers: Record<string, string>;
  body?: string;
  redirect?: 'manual';
  signal: AbortSignal;
}

/** A proxy's loopback is not ours, so this machine is always reached directly. */
const ALWAYS_DIRECT = ['localhost', '127.0.0.0/8', '::1', '0.0.0.0'];

/** The lower-case spelling wins, as in curl. */
function variableSet(env: Environment, name: string): string | undefined {
  return [name.toLowerCase(), name].find((spelling) => settingOf(env, spelling));
}

const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');

function isInRange(host: string, range: string): boolean {
  const [address = '', bits] = range.split('/');
  if (!isIP(host) || isIP(host) !== isIP(address)) return false;
  const [family, width] = isIP(host) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  if (bits !== undefined && !(/^\d+$/.test(bits) && Number(bits) <= width)) return false;
  const list = new BlockList();
  list.addSubnet(address, Number(bits ?? width), family);
  return list.check(host, family);
}

/** An item of `NO_PROXY` is `*`, a domain with all below it, an address or a range, perhaps with a port. */
function isExempt(target: URL, item: string): boolean {
  if (item === '*') return true;
  const [, written = item, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(item) ?? [];
  if (port && port !== (target.port || (target.protocol === 'https:' ? '443' : '80'))) return false;
  const host = withoutBrackets(target.hostname).replace(/\.$/, '');
  const name = withoutBrackets(written).replace(/^\*?\./, '');
  return isIP(host) ? isInRange(host, name) : name !== '' && `.${host}`.endsWith(`.${name}`);
}

/** The proxy that a request must go through, if any. */
export function proxyFor(address: string | URL, env: Environment): ProxyChoice | undefined {
  const target = new URL(address);
  const variable = variableSet(env, target.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  if (!variable) return undefined;
  const exempt = settingOf(env, variableSet(env, 'NO_PROXY') ?? 'NO_PROXY');
  if ([...ALWAYS_DIRECT, ...exempt.toLowerCase().split(/[\s,]+/)].some((item) => isExempt(target, item))) {
    return undefined;
  }
  const value = settingOf(env, variable);
  const written = value.includes('://') ? value : `http://${value}`;
  if (URL.canParse(written) && /^https?:/i.test(written)) return { variable, url: new URL(written) };
  // The value may hold a password, so it is not repeated.
  throw new CographError('INVALID_CONFIG', `${variable} must be an http or https address, such as http://proxy:3128.`);
}

/** A sentence for the message of a request that failed, or nothing if it went directly. */
export function proxyNote(address: string, env: Environment): string {
  const proxy = URL.canParse(address) ? proxyFor(address, env) : undefined;
  return proxy
    ? ` It was asked through ${proxy.url.origin}, which ${proxy.variable} names; NO_PROXY exempts a host.`
    : '';
}

/** Kept by the proxy's address, so that a series of requests shares its connections. */
const agents = new Map<string, Dispatcher>();

export async function fetchAsConfigured(url: string, env: Environment, options: RequestOptions): Promise<Response> {
  if (!variableSet(env, 'HTTP_PROXY') && !variableSet(env, 'HTTPS_PROXY')) return fetch(url, options);
  // Chosen before the request, so that a bad setting is not reported as a fault of the network.
  const forBun = { ...options, proxy: proxyFor(url, env)?.url.href ?? false };
  // Bun cannot use undici's agents. Left to itself, it would send loopback requests to the proxy too.
  if (process.versions.bun) return fetch(url, forBun);

  const undici = await import('undici');
  const agentFor = (origin: string | URL): Dispatcher => {
    const uri = proxyFor(origin, env)?.url.href ?? '';
    // Many proxies refuse a tunnel to any port but 443, so plain HTTP is forwarded.
    const agent = agents.get(uri) ?? (uri ? new undici.ProxyAgent({ uri, proxyTunnel: false }) : new undici.Agent());
    agents.set(uri, agent);
    return agent;
  };
  // Chosen for each request, since a download is redirected to another host.
  const dispatcher = new undici.Agent().compose(
    () => (request, handler) => agentFor(request.origin ?? url).dispatch(request, handler),
  );
  return (await undici.fetch(url, { ...options, dispatcher })) as Response;
}
