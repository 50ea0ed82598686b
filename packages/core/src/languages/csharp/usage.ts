import type { Home, UsageRules } from '../../model/usage.js';

/** The compiler and the host call these by their names. */
const BY_CONVENTION =
  /^(Main|Dispose(Async)?|Get(Async)?Enumerator|MoveNext(Async)?|GetAwaiter|Deconstruct|Add|Invoke(Async)?|Configure\w*|Create\w*HostBuilder|BindAsync|(Try)?Parse|ShouldSerialize\w+|On(Get|Post|Put|Delete)\w*)$/;

const isProgram = ({ manifest, isApplication }: Home): boolean =>
  isApplication || /<OutputType>\s*(Win)?Exe|Sdk="Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)"/i.test(manifest);

const isPacked = ({ manifest }: Home): boolean =>
  /<(PackageId>|(IsPackable|GeneratePackageOnBuild)>\s*true)/i.test(manifest);

export const usage: UsageRules = {
  isEntry: (path, source, home) =>
    /\.(razor|cshtml|xaml|aspx|designer|g|generated)\.cs$/i.test(path) ||
    /\bstatic\b.*\bMain\s*\(|^\s*(global\s+using\b|\[(assembly|module):)|\[ModuleInitializer|\bpartial\s/m.test(
      source,
    ) ||
    // Statements at the top of a file are a program.
    /^(var |await |return\b|[A-Za-z_][\w.]*[(<])/m.test(source) ||
    !/\b(class|struct|interface|enum|record|delegate)\s/.test(source) ||
    (isPacked(home) && /^\s*public\b/m.test(source)),
  audienceOf({ head, isMember }, home) {
    if (/\b(private|file)\b/.test(head) && !/\bprotected\b/.test(head)) return 'private';
    if (!/\b(public|protected)\b/.test(head) && (!isMember || /\binternal\b/.test(head))) return 'project';
    if (isProgram(home)) return 'project';
    return isPacked(home) ? 'outside' : 'doubtful';
  },
  isCalledUnnamed: ({ name, head, remarks, isMember }) =>
    /\b(override|extern|partial)\b/.test(head) ||
    (isMember
      ? // Serializers and mappers find public properties, and an enum's members, by their names or their numbers.
        BY_CONVENTION.test(name) ||
        head.trimEnd().endsWith('.') ||
        (!/\b(private|static|const)\b/.test(head) && !new RegExp(`${name}\\s*[(<]`).test(remarks))
      : /^(Program|Startup)$|Controller$/.test(name)),
  reflection: /\.Get(Runtime)?(Methods?|Propert(y|ies)|Fields?|Members?)\(|\bdynamic\s+\w/,
  subclass: /^[^{]*\b(class|record|struct)\s[^{]*:/,
  plainDecorators:
    /^(Obsolete|Flags|Serializable|SuppressMessage|MethodImpl|Debugger\w+|ExcludeFromCodeCoverage|Pure)$/,
  comment: /^\s*(\/\/|\/?\*)(?!.*\bcref=)/,
};
