/** The WebAssembly module, which the build writes into the bundle. See js/tools/embed.js. */
declare module 'arcstep:binary' {
  /** The module's streams, one after another, with a character for each byte. */
  export const text: string;
  /** The byte that each character code stands for, as the code of the character at that place. */
  export const alphabet: string;
  /** Where each stream begins in `text`. */
  export const starts: number[];
  /** Where the module's code begins and ends, and its whole length. */
  export const bounds: number[];
}
