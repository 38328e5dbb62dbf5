/** The WebAssembly module, which the build writes into the bundle. See js/tools/embed.js. */
declare module 'arcstep:binary' {
  /** The module's streams, one after another, packed with LZMA and in Base64. */
  export const text: string;
  /** The small module that unpacks it, in Base64. */
  export const unpacker: string;
  /** Where each stream begins, once unpacked. */
  export const starts: number[];
  /** Where the module's code begins and ends, and its whole length. */
  export const bounds: number[];
}
