import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createWorld } from 'arcstep';
import { expect, test } from 'vitest';
import { expectAt } from './support.js';

test.each([false, true])('a Babylon.js node walks and faces its way (right-handed: %s)', async (rightHanded) => {
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = rightHanded;
  const node = new TransformNode('hero', scene);
  node.position.x = 1;
  const rotation = (node.rotationQuaternion = new Quaternion());

  const world = await createWorld();
  const hero = world.add({ position: node.position });
  const walk = hero.seek(new Vector3(5, 0, -3));
  world.advance(3);
  const { position: p, rotation: q } = hero.pose();
  node.position.set(p.x, p.y, p.z);
  rotation.set(q.x, q.y, q.z, q.w);

  expect(walk.end?.kind).toBe('arrived');
  node.computeWorldMatrix(true);
  expectAt(node.absolutePosition, [5, 0, -3]);
  expectAt(node.getDirection(new Vector3(0, 0, 1)), [0.8, 0, -0.6], 6);
  scene.getEngine().dispose();
});
