import { listRoutes } from '../analysis/routes/routes.js';
import type { ProjectParts } from './parts.js';
import type { RoutesMethods } from './types/routes.js';

export function routesMethods({ readAcross }: ProjectParts): RoutesMethods {
  return {
    routes: (filter, call) =>
      readAcross((snapshot, across) => {
        const answer = listRoutes(snapshot, filter);
        return across?.routesAcross(across.view, answer) ?? answer;
      }, call),
  };
}
