import type { Project, Unknown } from '@cograph/core';

export const importsOf = async (project: Project, from: string) =>
  (await project.graph()).imports.filter((edge) => edge.from === from).map((edge) => edge.to);

/** Each caller as `path symbol`, with a `?` after a possible one. */
export const callersOf = async (project: Project, target: string) =>
  (await project.callers(target)).callers
    .map(({ path, symbol, confidence }) => `${path} ${symbol}`.trim() + (confidence === 'possible' ? '?' : ''))
    .sort();

export const dependentsOf = async (project: Project, target: string, options = {}) =>
  (await project.blast(target, options)).dependents.map(({ path }) => path).sort();

/** An answer's unknowns, apart from the exports that nothing imports, which most small projects end in. */
export const gapsIn = ({ unknowns }: { unknowns: Unknown[] }) =>
  unknowns.filter(({ code }) => code !== 'unimported_export');

/** Each route as `METHOD /path handler`, then `< path symbol` for each client, with a `?` after a possible one. */
export const routesOf = async (project: Project) =>
  (await project.routes()).routes.map(({ method, path, handler, clients }) =>
    [
      `${method} ${path} ${handler.symbol}`.trim(),
      ...clients.map(
        (client) => `${client.path} ${client.symbol}`.trim() + (client.confidence === 'possible' ? '?' : ''),
      ),
    ].join(' < '),
  );
