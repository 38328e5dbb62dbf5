/** Does what tests/c/replay.c does. */
export function replay(world, snapshot) {
  world.load(snapshot);
  for (let frame = 0; frame < 600; frame++) world.advance(1 / 60);
  return world.hash().toString(16);
}

/** Plays the golden scene in its own module, with SIMD and without. */
export async function playGoldenScene(binary) {
  const { exports } = (await WebAssembly.instantiate(binary)).instance;
  exports._initialize();
  return [1, 0].map((simd) => BigInt.asUintN(64, exports.play_golden_scene(simd)).toString(16));
}
