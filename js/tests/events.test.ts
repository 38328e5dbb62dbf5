import { World, type Actor, type MoveEvent } from 'arcstep';
import { beforeEach, describe, expect, test } from 'vitest';
import { expectAt } from './support.js';

// Vitest fails the run on any unhandled rejection, so every test here also shows that there is none.

let world: World;
let hero: Actor;

beforeEach(() => {
  world = new World();
  hero = world.add({ userData: 7 });
});

test('a script awaits one move after another', async () => {
  const script = (async () => [await hero.seek([2, 0, 0]), await hero.seek([2, 0, 4])])();
  for (let frame = 0; frame < 4; frame++) {
    world.advance(1);
    await new Promise((resolve) => setTimeout(resolve));
  }
  expect(await script).toMatchObject([
    { kind: 'arrived', time: 1, userData: 7 },
    { kind: 'arrived', time: 3 },
  ]);
  expect((await script)[0].actor).toBe(hero);
});

describe('an interrupted move and its queue settle with no further advance', () => {
  const cases: [string, (before: Uint8Array) => void][] = [
    ['another move', () => hero.wait()],
    ['stop', () => hero.stop()],
    ['remove', () => hero.remove()],
    [
      'remove while suspended',
      () => {
        hero.suspend();
        hero.remove();
      },
    ],
    ['dispose', () => world.dispose()],
    ['load', (before) => world.load(before)],
    ['copy', () => world.copy(new World())],
  ];
  test.each(cases)('%s', async (_, interrupt) => {
    const before = world.save();
    const moves = Promise.all([hero.seek([9, 0, 0]), hero.enqueue({ type: 'wait', seconds: 1 })]);
    world.advance(1);
    interrupt(before);
    expect(await moves).toMatchObject([{ kind: 'interrupted' }, { kind: 'interrupted' }]);
  });
});

test('a failed move settles with its reason, and its queue as interrupted', async () => {
  const leap = hero.jump([100, 0, 0], { launchSpeed: 1 });
  world.advance(0);
  expect(await leap).toMatchObject({ kind: 'failed', reason: 'unreachable' });

  const prey = world.add({ position: [50, 0, 0] });
  const moves = Promise.all([hero.chase(prey), hero.enqueue({ type: 'wait' })]);
  prey.remove();
  world.advance(1);
  expect(await moves).toMatchObject([{ kind: 'failed', reason: 'targetLost' }, { kind: 'interrupted' }]);
});

test('a refused move leaves the running one open', () => {
  const move = hero.seek([2, 0, 0]);
  expect(() => hero.seek([NaN, 0, 0])).toThrow(RangeError);
  expect(move.end).toBeUndefined();
  world.advance(1);
  expect(move.end?.kind).toBe('arrived');
});

test('whatever the game does, every move ends once, as its event says', () => {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 0x7fffffff) % below;
  const heard = new Map<number, string[]>();
  for (const kind of ['arrived', 'interrupted', 'failed'] as const) {
    world.on(kind, ({ move }) => heard.set(move, [...(heard.get(move) ?? []), kind]));
  }
  const moves = [];
  for (let step = 0; step < 3000; step++) {
    const to = [random(3), 0, random(3)];
    const action = random(9);
    if (action === 0) moves.push(hero.seek(to));
    else if (action < 3) moves.push(hero.enqueue({ type: 'seek', to }));
    else if (action === 3) moves.push(hero.enqueue({ type: 'jump', to, launchSpeed: 4 }));
    else if (action === 4) hero.stop();
    else if (action === 5 && hero.state().suspended) hero.resume();
    else if (action === 5) hero.suspend();
    else if (action === 6 && random(9) === 0) hero = (hero.remove(), world.add());
    else world.advance(random(10) / 8);
  }
  hero.remove();
  world.advance(0);
  expect(moves.map(({ end }) => [end?.kind])).toEqual(moves.map(({ id }) => heard.get(id)));
});

test('listeners hear waypoints and arrivals in time order, until they are taken off', () => {
  const heard: string[] = [];
  const note = ({ kind, time }: MoveEvent) => heard.push(`${kind} ${time}`);
  hero.on('waypoint', note);
  const stop = world.on('arrived', note);
  hero.follow([2, 0, 0, 2, 0, 2], { waypointEvents: true });
  world.advance(5);
  expect(heard).toEqual(['waypoint 1', 'waypoint 2', 'arrived 2']);
  expect(world.events.map(({ kind }) => kind)).toEqual(['waypoint', 'waypoint', 'arrived']);
  stop();
  hero.wait(1);
  world.advance(5);
  expect(heard).toHaveLength(3);
});

test('a listener may start the next move, and one that throws stops no other', () => {
  hero.on('arrived', () => {
    throw new Error('a bug in the game');
  });
  const stop = hero.on('arrived', () => {
    stop();
    hero.seek([9, 0, 0]);
  });
  const move = hero.seek([2, 0, 0]);
  expect(() => world.advance(1)).toThrow('a bug in the game');
  expect(move.end?.kind).toBe('arrived');
  world.advance(1);
  expectAt(hero.position, [4, 0, 0]);
});

describe('rolling back', () => {
  test('keeps a move open that the snapshot is running too', () => {
    const move = hero.seek([8, 0, 0]);
    const saved = world.clone();
    world.advance(1);
    world.copy(saved);
    expect(move.end).toBeUndefined();
    world.advance(4);
    expect(move.end).toMatchObject({ kind: 'arrived', time: 4 });
  });

  test('brings back a removed actor as the same object', () => {
    const snapshot = world.save();
    hero.remove();
    for (let frame = 0; frame < 3; frame++) world.advance(1);
    world.load(snapshot);
    expect(world.actors()[0]).toBe(hero);
    const move = hero.seek([2, 0, 0]);
    world.advance(1);
    expect(move.end?.actor).toBe(hero);
  });

  test('never lets an undone actor stand for a later one', () => {
    const snapshot = world.save();
    const undone = world.add();
    world.load(snapshot);
    const later = world.add();
    expect([world.contains(undone), world.contains(later)]).toEqual([false, true]);
    expect(() => undone.seek([1, 0, 0])).toThrow(RangeError);
    expect(() => hero.chase(undone)).toThrow(RangeError);
  });
});
