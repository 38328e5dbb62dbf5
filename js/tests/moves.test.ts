import { createWorld, Grid, Motion, Path, World, type Actor, type MoveHandle, type PlannedMove } from 'arcstep';
import { beforeEach, describe, expect, test } from 'vitest';
import { expectAt, play } from './support.js';

let world: World;
let hero: Actor;

beforeEach(async () => {
  world = await createWorld();
  hero = world.add({ speed: 2, gravity: 8, turnRadius: 1 });
});

const { PI } = Math;
const grid = () => new Grid(3, 3, [0, 1, 0, 0, 1, 0, 0, 0, 0], { origin: [-0.5, 0, -0.5] });
const line = () => Path.through([0, 0, 2, 8, 0, 2]);

describe('every move arrives where and when it should', () => {
  const cases: [string, () => MoveHandle, seconds: number, end: number[]][] = [
    ['wait', () => hero.wait(1.5), 1.5, [0, 0, 0]],
    ['turn to a heading', () => hero.turn(PI / 2), 0.5, [0, 0, 0]],
    ['turn toward a point', () => hero.turn([-1, 0, 0], { turnRate: 1 }), PI / 2, [0, 0, 0]],
    ['seek', () => hero.seek([4, 9, -3]), 2.5, [4, 0, -3]],
    ['seek in the air', () => hero.seek([0, 4, 3], { fly: true, speed: 5 }), 1, [0, 4, 3]],
    ['steer', () => hero.start({ type: 'steer', input: { right: 1 }, seconds: 2 }), 2, [-4, 0, 0]],
    ['chase', () => hero.chase(world.add({ position: [7, 0, 0] }), { within: 1 }), 3, [6, 0, 0]],
    ['damp', () => hero.damp([8, 0, 0], { halfLife: 1, within: 1 }), 3, [7, 0, 0]],
    ['spring', () => hero.spring([0, 0, 0], { offset: [1, 0, 0], dampingRatio: 0, seconds: 0.25 }), 0.25, [1, 0, 0]],
    ['drive', () => hero.drive([2, 0, 0], { heading: PI }), PI / 2, [2, 0, 0]],
    ['drive backward', () => hero.drive([0, 0, -4], { heading: 0, reverse: true }), 2, [0, 0, -4]],
    ['arc', () => hero.arc([4, 0, 0], { height: 2 }), PI, [4, 0, 0]],
    ['jump', () => hero.jump([3, 0, 0], { height: 1 }), 1, [3, 0, 0]],
    ['launch', () => hero.launch({ velocity: [1, 8, 0], toHeight: 0 }), 2, [2, 0, 0]],
    ['swing', () => hero.swing([0, 1, 0], { seconds: 2 }), 2, [0, 0, 0]],
    ['follow', () => hero.follow([4, 0, 0, 4, 0, 4], { cornerRadius: 1 }), 3 + PI / 4, [4, 0, 4]],
    ['followPath', () => hero.followPath(line()), 5, [8, 0, 2]],
    ['navigate', () => hero.navigate([2, 0, 0], { directions: 'eight' }), 3, [2, 0, 0]],
  ];
  test.each(cases)('%s', async (_, start, seconds, end) => {
    world.setRouter(grid());
    const move = start();
    play(world, 6);
    const event = await move;
    expect(event).toMatchObject({ kind: 'arrived', move: move.id });
    expect(event.time).toBeCloseTo(seconds, 6);
    expectAt(hero.position, end, 6);
  });
});

test('any object with x, y and z, and any array, is a point', () => {
  class WithGetters {
    get x() {
      return 1;
    }
    get y() {
      return 2;
    }
    get z() {
      return 3;
    }
  }
  for (const position of [{ x: 1, y: 2, z: 3 }, [1, 2, 3], new Float32Array([1, 2, 3]), new WithGetters()]) {
    expect(world.add({ position }).position).toEqual({ x: 1, y: 2, z: 3 });
  }
});

test('a planned move gives the same bits at any frame rate, and as a Motion', () => {
  const move: PlannedMove = { type: 'arc', to: [9, 2, 4], angle: 2, acceleration: 1 };
  const coarse = new World();
  const twin = coarse.add(hero.options());
  const planned = Motion.plan(hero.options(), move);
  hero.start(move);
  twin.start(move);
  play(world, 3);
  coarse.advanceTo(3);
  expect(hero.position.y).toBeGreaterThan(1);
  expect(twin.pose()).toEqual(hero.pose());
  expect(planned.at(3)).toEqual(hero.pose());
  expect(planned.at(4)).toEqual(hero.poseAt(4));
});

test('Z can be up', async () => {
  const other = await createWorld({ up: '+z', tickRate: 30 });
  const actor = other.add();
  actor.seek([0, 4, 9]);
  other.advance(5);
  expectAt(actor.position, [0, 4, 0]);
  expect(actor.heading).toBeCloseTo(PI / 2);
});

describe('the game overrules a move, which goes on', () => {
  let move: MoveHandle;
  beforeEach(() => {
    move = hero.seek([0, 0, 100]);
    world.advance(1);
  });

  const cases: [string, () => void, end: number[]][] = [
    ['correct', () => hero.correct([0, 0, 10]), [0, 0, 12]],
    ['teleport', () => hero.teleport([0, 0, 20], 1), [0, 0, 22]],
    ['setLimits', () => hero.setLimits({ speed: 5 }), [0, 0, 7]],
    ['setTimeScale', () => hero.setTimeScale(0.5), [0, 0, 3]],
    ['setHeight', () => hero.setHeight(3), [0, 3, 4]],
    ['setFacing', () => hero.setFacing('fixed'), [0, 0, 4]],
  ];
  test.each(cases)('%s', (_, overrule, end) => {
    overrule();
    world.advance(1);
    expectAt(hero.position, end);
    expect(hero.state()).toMatchObject({ kind: 'seek', move: move.id });
    expect(move.end).toBeUndefined();
  });

  test('suspend and resume', () => {
    hero.suspend();
    hero.seek([0, 0, 0]);
    world.advance(5);
    expect(hero.state().suspended).toBe(true);
    hero.resume();
    world.advance(50);
    expect(move.end).toMatchObject({ kind: 'arrived', time: 56 });
  });

  test('looking at another actor', () => {
    hero.setFacing({ lookAt: world.add({ position: [5, 0, 6] }), upright: true });
    play(world, 2);
    expect(hero.heading).toBeCloseTo(PI / 2);
  });

  test('the path and the state say what is left', () => {
    expectAt(hero.path().end, [0, 0, 100]);
    expect(hero.state()).toMatchObject({ timeDone: 1, timeLeft: 49, distanceLeft: 98, forwardSpeed: 2, queued: 0 });
  });
});

test('a knockback slides to rest under braking', () => {
  hero.setLimits({ braking: 2 });
  hero.setVelocity([4, 0, 0]);
  world.advance(9);
  expectAt(hero.position, [4, 0, 0]);
});

test('a player steers, stops and cuts a jump short', () => {
  play(world, 1, () => hero.steer({ forward: 1, viewHeading: PI / 2 }));
  hero.stop('atOnce');
  expectAt(hero.position, [2, 0, 0]);
  hero.launch({ velocity: [0, 8, 0] });
  hero.cutJump(0.25);
  expectAt(hero.velocity, [0, 2, 0]);
});

test('a late follower sees the correction made in the same frame', () => {
  const camera = world.add({ late: true });
  camera.damp(hero, { rate: 1e6 });
  world.advance(1);
  hero.correct([3, 0, 0]);
  world.advanceLate();
  expectAt(camera.position, [3, 0, 0], 4);
});
