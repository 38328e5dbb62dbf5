import { validateBytes } from 'gltf-validator';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { AnimationMixer, LoopOnce, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { root, run, scenesIn } from './command.js';

// three.js reports the loading of a .gltf file's buffer with this event, which Node lacks.
vi.stubGlobal('ProgressEvent', Event);

const folder = mkdtempSync(join(tmpdir(), 'arcstep-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, scene) {
  writeFileSync(join(folder, name), JSON.stringify({ version: 1, duration: 1, ...scene }));
  return join(folder, name);
}

async function expectValid(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect(issues.messages.filter((message) => message.severity <= 1)).toEqual([]);
}

/** Plays the file in three.js, and calls `check(node, pose, name)` for each actor in each frame. */
async function playBack(bytes, frames, check) {
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '');
  const nodes = new Map();
  gltf.scene.traverse((node) => nodes.set(node.userData.name, node));
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce).play();
  action.paused = true;
  for (const frame of frames) {
    action.time = Math.fround(frame.time);
    mixer.update(0);
    for (const [name, pose] of Object.entries(frame.actors)) check(nodes.get(name), pose, name);
  }
}

const framesOf = (...args) => JSON.parse(run(...args, '--format', 'json')).frames;

describe.each(scenesIn('examples/scenes').map((path) => [basename(path), path]))('%s', (_, path) => {
  test.each(['gltf', 'glb'])('as %s is valid, and plays back as the world moved', async (format) => {
    const bytes = run(path, '--hz', '7', '--format', format);
    await expectValid(bytes);
    await playBack(bytes, framesOf(path, '--hz', '7'), (node, pose) => {
      expect(node.position.distanceTo(new Vector3(...pose.position))).toBeLessThan(1e-5);
      expect(
        node.quaternion
          .clone()
          .normalize()
          .angleTo(new Quaternion(...pose.rotation)),
      ).toBeLessThan(1e-5);
    });
  });
});

test.each(['world', 'local'])('a Z-up scene in %s space stands upright, facing its heading', async (space) => {
  const path = join(root, 'examples/scenes/parents.json');
  const bytes = run(path, '--hz', '7', '--space', space, '--format', 'glb');
  await expectValid(bytes);
  await playBack(bytes, framesOf(path, '--hz', '7'), (node, { position: [x, y, z], heading_deg }) => {
    expect(node.getWorldPosition(new Vector3()).distanceTo(new Vector3(x, z, -y))).toBeLessThan(1e-5);
    const heading = (heading_deg * Math.PI) / 180;
    const facing = new Vector3(Math.cos(heading), 0, -Math.sin(heading));
    expect(node.children[0].getWorldDirection(new Vector3()).distanceTo(facing)).toBeLessThan(1e-5);
  });
});

test.each([
  ['no actors', { actors: [] }, []],
  ['one frame', { duration: 0, actors: [{ name: '' }] }, []],
  ['times that are the same float', { actors: [{ name: '"英雄"\n' }] }, ['--at', '0.5,0.5000000001,1']],
  ['a group with no actor', { groups: [{ name: 'a', rotation: [0, 2, 0, 2] }], actors: [] }, ['--space', 'local']],
])('a scene with %s is valid', async (name, scene, flags) => {
  for (const format of ['gltf', 'glb'])
    await expectValid(run(write(`${name}.json`, scene), ...flags, '--format', format));
});

test('-o writes one file that needs no other', async () => {
  run(join(root, 'examples/scenes/tour.json'), '-o', join(folder, 'tour.gltf'));
  const bytes = readFileSync(join(folder, 'tour.gltf'));
  await expectValid(bytes);
  expect(JSON.parse(bytes).buffers[0].uri).toMatch(/^data:/);
});
