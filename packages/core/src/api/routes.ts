import { listRoutes } from '../analysis/routes/routes.js';
import type { ProjectParts } from './parts.js';
import type { RoutesMethods } from './types/routes.js';

export function routesMethods({ read }: ProjectParts): RoutesMethods {
  return { routes: (filter, call) => read((snapshot) => listRoutes(snapshot, filter), call) };
}
