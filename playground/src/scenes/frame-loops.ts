// The same three moves twice: as they are usually written, and with arcstep. Each runs along +X from the origin.

import { rateFromFactor, World, type Move } from 'arcstep';
import { Vector3 } from 'three';

export interface Trial {
  move: 'jump' | 'lerp' | 'spring';
  height: number;
  gravity: number;
  /** Of the gap that is closed in a frame, tuned at 60 Hz. */
  factor: number;
  frequency: number;
}

export const trialSeconds = 4;
export const hops = 3;
export const hopLength = 5;
export const dampingRatio = 0.3;
export const goalOf = ({ move }: Trial): number => (move === 'spring' ? 11 : hops * hopLength);

/** Takes one frame of `dt` seconds, and changes `position`. */
type Update = (position: Vector3, dt: number) => void;

const usualUpdates: Record<Trial['move'], (trial: Trial) => Update> = {
  jump({ height, gravity }) {
    const rise = Math.sqrt(2 * gravity * height);
    const velocity = new Vector3((hopLength * gravity) / (2 * rise), rise, 0);
    let landings = 0;
    return (position, dt) => {
      if (landings === hops) return;
      velocity.y -= gravity * dt;
      position.addScaledVector(velocity, dt);
      if (position.y > 0) return;
      position.y = 0;
      velocity.y = rise;
      landings++;
    };
  },

  lerp: (trial) => (position) => position.lerp(new Vector3(goalOf(trial)), trial.factor),

  spring(trial) {
    const omega = 2 * Math.PI * trial.frequency;
    let speed = 0;
    return (position, dt) => {
      speed += (omega * omega * (goalOf(trial) - position.x) - 2 * dampingRatio * omega * speed) * dt;
      position.x += speed * dt;
    };
  },
};

function movesOf(trial: Trial): Move[] {
  const { move, height, gravity, factor, frequency } = trial;
  const target = [goalOf(trial), 0, 0];
  if (move === 'lerp') return [{ type: 'damp', target, rate: rateFromFactor(factor) }];
  if (move === 'spring') return [{ type: 'spring', target, frequency, dampingRatio }];
  return Array.from({ length: hops }, (_, i) => ({ type: 'jump', to: [(i + 1) * hopLength, 0, 0], height, gravity }));
}

/** The position at the start and after each frame. */
function run(rate: number, update: Update): Vector3[] {
  const position = new Vector3();
  return Array.from({ length: trialSeconds * rate + 1 }, (_, frame) => {
    if (frame) update(position, 1 / rate);
    return position.clone();
  });
}

export const runUsual = (trial: Trial, rate: number): Vector3[] => run(rate, usualUpdates[trial.move](trial));

export function runArcstep(trial: Trial, rate: number): Vector3[] {
  const world = new World();
  const actor = world.add();
  for (const move of movesOf(trial)) actor.enqueue(move);
  const frames = run(rate, (position, dt) => {
    world.advance(dt);
    position.copy(actor.position);
  });
  world.dispose();
  return frames;
}
