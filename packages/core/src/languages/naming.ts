/** `MemberSemantics.isStatic` for the languages that start a type's name with a capital: `Duration`, `Duration.ofDays`. */
export const isStaticByCapital = (name: string, holderName: string): boolean =>
  /^[A-Z]/.test(name) || /^[A-Z]/.test(holderName);
