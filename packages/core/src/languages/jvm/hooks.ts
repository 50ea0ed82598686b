// The methods that run though no code calls them.

/** The platform calls these on any object. */
const PLATFORM_HOOK = /^(toString|equals|hashCode|clone|finalize|(read|write)Object|readResolve|writeReplace)$/;
const COMPILER_ANNOTATION =
  /^(Override|Deprecated|Suppress\w*|SafeVarargs|Nullable|Non[nN]ull|NotNull|CanIgnore\w+|CheckReturnValue|VisibleForTesting|Jvm[A-Z]\w+|Throws|Synchronized|OptIn|PublishedApi)$/;

/** Any annotation but the compiler's hands the method to a framework. */
export const isHook = (name: string, annotations: readonly string[]): boolean =>
  PLATFORM_HOOK.test(name) || annotations.some((annotation) => !COMPILER_ANNOTATION.test(annotation));
