import { World, type Actor, type Vec3 } from 'arcstep';
import type { Timeline } from './demo.js';

/** Seconds for which a scene rests at its end before it plays again. */
const rest = 1.2;

/** A time from 0 to `duration`, that plays and can be set. */
export class Playhead implements Timeline {
  duration = 0;
  loops = true;
  #elapsed = 0;

  get time(): number {
    return Math.min(this.#elapsed, this.duration);
  }

  seek(time: number): void {
    this.#elapsed = time;
  }

  advance(dt: number): void {
    const next = this.#elapsed + dt;
    this.seek(this.loops && next > this.duration + rest ? 0 : next);
  }
}

/** Where an actor is at each of a row of equal steps in time. */
export interface Recording {
  points: Vec3[];
  /** Seconds between points. */
  step: number;
}

/** Seconds. Every planned scene is over long before. */
const horizon = 3600;
export const mostSamples = 1200;

/**
 * Plays a world of planned moves in either direction. To reach any instant it rolls the world back to the start and
 * advances it once, which gives the same bits as getting there frame by frame.
 */
export class Replay extends Playhead {
  world = new World();
  readonly #start = new World();

  /** Starts over with the moves that have been given to `world`, which is at time 0. The last world is disposed of. */
  load(world: World): void {
    this.world.dispose();
    this.world = world;
    this.#start.copy(world);
    world.advance(horizon);
    this.duration = world.events.at(-1)?.time ?? 0;
    this.seek(0);
  }

  override seek(time: number): void {
    super.seek(time);
    this.world.copy(this.#start);
    // A turn may go on after the last arrival, so this is not held to `duration`.
    this.world.advance(time);
  }

  /** The whole of an actor's way. It leaves the world at the start. */
  record(actor: Actor): Recording {
    const step = Math.max(1 / 60, this.duration / (mostSamples - 2));
    const points = Array.from({ length: Math.ceil(this.duration / step) + 1 }, (_, i) => {
      this.world.advanceTo(i * step);
      return actor.position;
    });
    this.seek(0);
    return { points, step };
  }

  dispose(): void {
    this.world.dispose();
    this.#start.dispose();
  }
}
