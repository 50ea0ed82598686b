// The standard libraries and well-known helpers. They run what they are given on behalf of the giver, or not at all, so
// the graph already has everything that leads there. Whatever is not listed here counts as a framework.

import { STANDARD_LIBRARY } from '../../languages/python/standard-library.js';
import type { Receiver } from '../../model/handovers.js';
import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';

const anyOf = (words: string): string => `(${words.trim().split(/\s+/).join('|')})`;
const exactly = (words: string): RegExp => new RegExp(`^${anyOf(words)}$`);
/** These packages and their modules. */
const packages = (words: string): RegExp => new RegExp(`^${anyOf(words)}([./]|$)`);

/** Methods that call back before they return, or just after, on whatever they are called. */
const CALLS_BACK =
  exactly(String.raw`map flatMap flat_map filter filter_map forEach for_each each reduce fold some every
  any all_match anyMatch allMatch find findIndex findLast sort toSorted sort_by\w* sortBy then catch finally and_then
  map_err map_or\w* or_else orElse\w* ok_or_else unwrap_or_else with_context ifPresent\w* collect replace replaceAll
  push includes concat [$a-zA-Z]*[tT]ransaction\w* debug info warn warning error trace`);

/** What a callee of unknown origin must be called, to count as a framework. */
const REGISTERS = exactly(String.raw`use route mount on once subscribe listen schedule Handle HandleFunc register\w*
  add_?\w*([Ll]istener|[Hh]andler|[Rr]oute|rule|[Hh]ook|[Jj]ob|[Mm]iddleware)`);
const HTTP_METHOD = /^(get|post|put|patch|delete|all)$/i;

const LISTENS = exactly('on once addListener addEventListener');
/** Events of streams, processes and pages, which none of the project's code raises. */
const PLATFORM_EVENT = exactly(String.raw`abort blur change click close connect data drain end error exit finish focus
  input load open readable ready resize scroll submit timeout (key|mouse|pointer|touch|drag)[a-z]+ SIG[A-Z]+\d?
  DOMContentLoaded uncaughtException unhandledRejection`);

const JAVASCRIPT = {
  packages: packages(String.raw`(node:)?(assert|async_hooks|buffer|child_process|crypto|fs|os|path|readline|stream|test)
    (node:)?(timers|url|util|zlib) lodash[\w.-]* es-toolkit underscore ramda remeda radash immer immutable rxjs effect
    zod valibot yup joi ajv arktype date-fns dayjs luxon moment async async-retry p-[a-z-]+ bluebird neverthrow
    ts-pattern memoize[\w-]* debounce lru-cache invariant tiny-invariant fs-extra glob chalk clsx classnames axios
    styled-components @emotion polished i18next react-i18next react-is vue solid-js svelte zustand jotai reselect
    big\.js bignumber\.js decimal\.js chart\.js @prisma/client vitest @jest sinon chai @testing-library`),
  globals:
    /^([A-Z]|set[A-Z]|request[A-Z]|queueMicrotask|structuredClone|(caches|console|crypto|document|fetch|globalThis|navigator|performance|process|self|window)\b)/,
  /** Unlike errors and collections, these call the methods of their subclasses. */
  activeBases: /^(HTML\w*Element|Readable|Writable|Duplex|Transform|Server|Agent)$/,
  servers: /^(Deno|Bun)\.(serve|cron)|^Meteor\.|customElements\.define/,
};

const PYTHON = {
  packages: packages(String.raw`typing_extensions numpy pandas scipy requests httpx tenacity backoff cachetools
    more_itertools toolz six deprecated wrapt bleach yaml mock django\.(utils|db\.transaction) asgiref\.sync`),
  servers: packages(String.raw`http\.server socketserver wsgiref xmlrpc\.server`),
  plainBases: packages('global abc collections dataclasses enum typing types datetime decimal pathlib unittest'),
  decorators: exactly('property setter getter deleter staticmethod classmethod overload register'),
};

const GO = {
  packages: packages(String.raw`golang\.org/x github\.com/(pkg/errors|samber/lo|stretchr|sirupsen|google/go-cmp)
    go\.uber\.org/zap gopkg\.in/yaml`),
  servers:
    /^net\/(http|rpc)#(.*\.)?(Handle|HandleFunc|HandlerFunc|ListenAndServe\w*|Serve|Server|Register\w*)$|^(text|html)\/template#/,
};

const JAVA = {
  packages: packages(String.raw`java lombok org\.(slf4j|jetbrains|jspecify|checkerframework|junit|assertj|mockito)
    com\.google\.(common|errorprone|j2objc) org\.apache\.(commons|logging) org\.springframework\.(lang|util)`),
  plainBases: /^(Object|Serializable|Cloneable|Throwable|\w*(Exception|Error))$/,
  annotations: exactly(String.raw`Override Deprecated Suppress\w+ SafeVarargs FunctionalInterface Nullable Non[nN]ull
    CheckReturnValue VisibleForTesting Generated Retention Target Documented Inherited Serial`),
};

const KOTLIN = {
  /** On whatever they are called, these are the standard library's. */
  scopeFunctions: exactly(
    String.raw`let run also apply use takeIf takeUnless runCatching to onEach (map|filter|forEach)[A-Z]\w+`,
  ),
  packages: packages(String.raw`kotlinx? io\.(mockk|kotest|github\.oshai) mu com\.ninjasquad\.springmockk`),
  annotations:
    exactly(String.raw`Jvm\w+ Throws OptIn Synchronized Volatile Transient PublishedApi DslMarker Serializable
    SerialName MustBeDocumented Repeatable RequiresOptIn Suppress Experimental\w+`),
};

const RUST = {
  packages: packages('std core alloc serde serde_json anyhow thiserror itertools rayon futures tokio log tracing'),
  attributes: exactly(`cfg cfg_attr derive allow warn deny forbid expect doc inline cold must_use deprecated
    repr path non_exhaustive track_caller macro_use macro_export target_feature feature no_std default test bench
    should_panic ignore skip serde error from source arg clap instrument async_trait pin pin_project main`),
};

/** A foreign type comes without its namespace, so .NET's own are known by their names. */
const DOTNET = {
  types: new RegExp(
    `^${anyOf(String.raw`\w*(List|Set|Dictionary|Collection|Queue|Stack|Bag|Enumerable|Queryable|Array|Span|Exception|Comparer)
    (Value)?Task TaskCompletionSource Parallel Thread(Pool|Local)? Timer Lazy (Value)?Tuple KeyValuePair Func Action Nullable
    WeakReference Interlocked Volatile GC Math Enum Convert Regex String StringBuilder HashCode Console Debug Trace
    CancellationToken(Source)? Channel I?Logger I?MemoryCache`)}\\b`,
  ),
  methods:
    exactly(String.raw`(Where|Select(Many)?|Any|All|Count|Sum|Min|Max|(First|Last|Single)(OrDefault)?|To(List|Dictionary))(Async)?
    (Order|Then|Group|Distinct)By(Descending)? ForEach OfType Cast Contains Equals ReferenceEquals ContinueWith Log[A-Z]\w+`),
  /** As `REGISTERS`. */
  registers: /^((Add|Use|Map|On)[A-Z](?!ange$)|Register|Subscribe|Schedule|Configure)/,
  plainBases:
    exactly(String.raw`\w*(Exception|EventArgs) Attribute I(Async)?Disposable IEquatable IComparable ICloneable
    I(Equality)?Comparer I?(ReadOnly)?(List|Dictionary|Collection) HashSet I(Async)?Enumera(ble|tor)`),
  attributes:
    exactly(String.raw`Obsolete Flags Serializable AttributeUsage MethodImpl \w*SuppressMessage Conditional Pure
    Debugger\w+ Caller\w+ \w*Null(When|IfNotNull)? DoesNotReturn (Uns|S)upportedOSPlatform ExcludeFromCodeCoverage
    Generated(Code|Regex) CompilerGenerated LoggerMessage (Dll|Library)Import StructLayout MarshalAs ThreadStatic
    EnumeratorCancellation EditorBrowsable Description InternalsVisibleTo Assembly\w+`),
};

function isPlainJava({ kind, module, name }: Receiver): boolean {
  if (kind === 'decorator' && JAVA.annotations.test(lastWord(name))) return true;
  if (kind === 'base') return JAVA.plainBases.test(lastWord(name));
  // A class from `java.lang` comes without a package, and so does one from a wildcard import.
  return module === 'global' ? kind !== 'decorator' : JAVA.packages.test(module);
}

const BY_LANGUAGE: Record<string, (receiver: Receiver) => boolean> = {
  TypeScript({ kind, module, name, label = '' }) {
    if (kind === 'base' && JAVASCRIPT.activeBases.test(lastWord(name))) return false;
    if (/^(node:)?events$/.test(module)) return !LISTENS.test(lastWord(name));
    if (/^(node:)?https?$/.test(module)) return !/createServer/.test(name);
    if (module !== 'global') return JAVASCRIPT.packages.test(module);
    return JAVASCRIPT.globals.test(name) && !JAVASCRIPT.servers.test(name) && !/^(fetch|message)$/.test(label);
  },
  Python({ kind, module, name }) {
    if (module === '') return kind === 'decorator' && PYTHON.decorators.test(lastWord(name));
    const path = `${module}.${name}`;
    const isStandard = module === 'global' || STANDARD_LIBRARY.has(module.split('.')[0] ?? '');
    if (!isStandard) return PYTHON.packages.test(path);
    return kind === 'base' ? PYTHON.plainBases.test(module) : !PYTHON.servers.test(path);
  },
  Go({ module, name }) {
    // The first part of any other import path is a host's name.
    const isStandard = module !== '' && !/^[^/]*\./.test(module);
    return isStandard ? !GO.servers.test(`${module}#${name}`) : GO.packages.test(module);
  },
  Java: isPlainJava,
  Kotlin: (receiver) =>
    isPlainJava(receiver) ||
    KOTLIN.packages.test(receiver.module) ||
    (receiver.kind === 'argument' && KOTLIN.scopeFunctions.test(lastWord(receiver.name))) ||
    (receiver.kind === 'decorator' && KOTLIN.annotations.test(lastWord(receiver.name))),
  'C#'({ kind, name }) {
    const last = lastWord(name);
    if (kind === 'argument') return DOTNET.types.test(name) || DOTNET.methods.test(last);
    return kind === 'base' ? DOTNET.plainBases.test(last) : DOTNET.attributes.test(last.replace(/Attribute$/, ''));
  },
  Rust({ kind, module, name }) {
    if (kind === 'decorator') return RUST.attributes.test(lastWord(name));
    return module === 'global' || RUST.packages.test(module);
  },
};

function isInert(receiver: Receiver, language: string): boolean {
  const { kind, module, name, label = '' } = receiver;
  const method = lastWord(name);
  if (kind === 'argument') {
    if (CALLS_BACK.test(method) || (LISTENS.test(method) && PLATFORM_EVENT.test(label))) return true;
    if (module === '' && language === 'C#') return !DOTNET.registers.test(method);
    if (module === '') return !REGISTERS.test(method) && !(HTTP_METHOD.test(method) && label.startsWith('/'));
  }
  return BY_LANGUAGE[language]?.(receiver) ?? false;
}

export const plainLibraries: Framework = { name: 'Plain libraries', languages: Object.keys(BY_LANGUAGE), isInert };
