import type { Vec3, World } from 'arcstep';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export function expectAt(point: Vec3 | undefined, [x, y, z]: readonly number[], digits = 9): void {
  const near = (value: number) => expect.closeTo(value, digits) as number;
  expect([point?.x, point?.y, point?.z]).toEqual([near(x), near(y), near(z)]);
}

/** Advances by `seconds`, in frames of 1/64 s, whose sum is exact. */
export function play(world: World, seconds: number, eachFrame?: () => void): void {
  for (let frame = 0; frame < seconds * 64; frame++) {
    eachFrame?.();
    world.advance(1 / 64);
  }
}
