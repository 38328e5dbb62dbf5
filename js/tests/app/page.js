import { createWorld } from 'arcstep';
import { WebGLRenderer } from 'three';
import { playGoldenScene, replay } from './hashes.js';
import { walk } from './walk.js';

const download = async (file) => (await fetch(file)).arrayBuffer();

export async function check(worker) {
  const snapshot = await download('snapshot.bin');
  worker.postMessage(snapshot);
  return {
    inWorker: await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    }),
    walked: await walk(new WebGLRenderer(), { getDelta: () => 0.25 }),
    replayed: replay(await createWorld(), snapshot),
    golden: await playGoldenScene(await download('golden.wasm')),
  };
}
