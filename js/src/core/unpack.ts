interface Unpacker {
  memory: WebAssembly.Memory;
  unpack: (packed: number, bytes: number, size: number) => void;
}

const pageBytes = 65536;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** The `size` bytes that were packed. `unpacker` is src/c/wasm_unpack.cpp as a module. Both are in Base64. */
export function unpack(unpacker: string, packed: string, size: number): Uint8Array {
  const module = new WebAssembly.Module(fromBase64(unpacker));
  const { memory, unpack: run } = new WebAssembly.Instance(module).exports as unknown as Unpacker;
  const start = pageBytes * memory.grow(Math.ceil((size + packed.length) / pageBytes));
  new Uint8Array(memory.buffer).set(fromBase64(packed), start + size);
  run(start + size, start, size);
  return new Uint8Array(memory.buffer, start, size);
}
