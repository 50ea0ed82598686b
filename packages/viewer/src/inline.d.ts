/** A script or style sheet, bundled for browsers by scripts/inline-plugin.mjs. */
declare module '*?inline' {
  const text: string;
  export default text;
}
