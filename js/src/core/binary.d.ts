// The build writes these beside the bundle. See js/tools/embed.js.

/** The packed WebAssembly module, in Base64. */
declare module 'arcstep:packed' {
  const text: string;
  export default text;
}

/** The small module that unpacks it, in hexadecimal. */
declare module 'arcstep:unpacker' {
  const text: string;
  export default text;
}
