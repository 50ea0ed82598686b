/** The key under which an object or a call has a type that it does not construct by name, as in `[]T{{…}}` and `F[T](x)`. */
export const DECLARED_TYPE = '(type)';
