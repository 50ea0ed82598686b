import type { FrameworkFile } from '../../model/framework-file.js';
import type { Framework } from '../framework.js';
import { libraryOf, routerOf } from '../go-http/routers.js';
import { readChi } from './chi.js';
import { readGorilla } from './gorilla.js';
import { readGroups } from './groups.js';

const ROUTER_METHOD =
  /^(get|post|put|patch|delete|head|options|connect|trace|any|add|match|handler?(func)?|method(s|func)?|mount|(new)?route|group|with|use\w*|pre|path(prefix)?|name|host|schemes|headers|queries|matcherfunc|strictslash|skipclean)$/i;

function read(file: FrameworkFile): void {
  for (const call of file.calls) {
    if (!ROUTER_METHOD.test(call.name) || call.target.kind === 'symbol') continue;
    const library = libraryOf(file, call.receiver);
    if (!library || library === 'net/http') continue;
    const router = routerOf(file, call.receiver);
    if (library === 'chi') readChi(file, call, router);
    else if (library === 'gorilla') readGorilla(file, call, router);
    else readGroups(file, call, router, library);
  }
}

export const goRouters: Framework = {
  name: 'chi, Gin, Echo and gorilla/mux',
  reads: 'Routes with their groups, mounts, subrouters and middleware.',
  languages: ['Go'],
  imports: /^github\.com\/(go-chi\/chi|gin-gonic\/gin|labstack\/echo|gorilla\/mux)\b/,
  dependencies: [
    'github.com/go-chi/chi',
    'github.com/go-chi/chi/v5',
    'github.com/gin-gonic/gin',
    'github.com/labstack/echo/v4',
    'github.com/labstack/echo/v5',
    'github.com/gorilla/mux',
  ],
  read,
};
