/** The WebAssembly module, which the build writes into the bundle. See js/tools/embed.js. */
declare module 'arcstep:binary' {
  /** The module's streams, one after another, packed with LZMA and in Base64. */
  export const text: string;
  begins in `text`; /** Where each stream begins in `text`. */
  export const starts: number[];
  /** Where the module's code begins and ends, and its whole length. */
  export const bounds: number[];
}
