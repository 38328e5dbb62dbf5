/** The WebAssembly module, which the build writes into the bundle. See js/tools/embed.js. */
declare module 'arcstep:binary' {
  /** One character for each byte of the module. */
  export const text: string;
  /** The byte that each character code stands for, as the code of the character at that place. */
  export const alphabet: string;
}
