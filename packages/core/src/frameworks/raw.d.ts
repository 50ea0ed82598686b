/** A file's text, put in when the library is bundled. */
declare module '*?raw' {
  const text: string;
  export default text;
}
