// Numbers as text, for the readouts and the code.

import type { Vec3 } from 'arcstep';
import { MathUtils } from 'three';
import { rounded } from './settings.js';

export const fixed = (value: number): string => rounded(value).toFixed(2);
export const seconds = (value: number): string => `${fixed(value)} s`;
export const speedOf = ({ x, y, z }: Vec3): number => Math.hypot(x, y, z);
export const groundPlace = ({ x, z }: Vec3): string => `${fixed(x)}, ${fixed(z)}`;
export const wholeDegrees = (radians: number): number => Math.round(MathUtils.radToDeg(radians)) + 0;

export const arrayCode = (values: readonly number[]): string => `[${values.join(', ')}]`;
export const angleCode = (degrees: number): string => (degrees ? `${degrees} * Math.PI / 180` : '0');

/** A whole program round `body`. It uses the `mesh`, `renderer` and so on that any three.js page has. */
export function program(body: string, { core = '', three = 'attach', eachFrame = '' } = {}): string {
  return `import { createWorld${core && `, ${core}`} } from 'arcstep';
import { ${three} } from 'arcstep/three';

const world = await createWorld();
${body.trim()}

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  world.advance(timer.update().getDelta());${eachFrame && `\n  ${eachFrame}`}
  renderer.render(scene, camera);
});`;
}
