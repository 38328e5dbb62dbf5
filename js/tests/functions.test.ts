import * as arcstep from 'arcstep';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectAt } from './support.js';

const { Grid, Path } = arcstep;
const { PI } = Math;
const origin = [0, 0, 0];
const identity = { x: 0, y: 0, z: 0, w: 1 };

describe('per-frame functions', () => {
  test('move, and leave their input alone', () => {
    const from = new Vector3();
    expectAt(arcstep.moveToward(from, [4, 0, -3], 2.5), [2, 0, -1.5]);
    expectAt(from, origin);
    expect(arcstep.moveToward(10, 0, 40)).toBe(0);
  });

  test('keep a speed or a velocity between frames', () => {
    const pace = { speed: 9, acceleration: 1 };
    const speed = { value: 0 };
    expectAt(arcstep.moveToward(origin, [99, 0, 0], speed, pace, 1), [0.5, 0, 0]);
    const path = Path.through([origin, [0, 0, 99]]);
    expect(arcstep.moveAlong(path, arcstep.moveAlong(path, 1, 2).distance, speed, pace, 1).distance).toBeCloseTo(4.5);
    expect(speed.value).toBeCloseTo(2);

    const direction = arcstep.inputDirection({ forward: 1 });
    const [vector, array] = [new Vector3(), [0, 0, 0]];
    expectAt(arcstep.steer(origin, direction, vector, pace, 2), [0, 0, 2]);
    arcstep.steer(origin, direction, array, pace, 2);
    expectAt(vector, [0, 0, 2]);
    expect(array).toEqual(vector.toArray());
  });

  test('turn as three.js does', () => {
    const goal = new Quaternion().setFromAxisAngle(new Vector3(1, 2, 3).normalize(), 2);
    const turned = new Quaternion().copy(arcstep.turnToward(identity, goal, 0.5));
    expect(turned.angleTo(new Quaternion().rotateTowards(goal, 0.5))).toBeLessThan(1e-7);
    expect(arcstep.turnToward(3, -3, 0.1)).toBeCloseTo(3.1);

    const camera = new Quaternion().copy(arcstep.lookAt(identity, [0, 3, 4], Infinity, { forward: '-z' }));
    expectAt(new Vector3(0, 0, -5).applyQuaternion(camera), [0, 3, 4]);
    expect(arcstep.headingOf([1, 0, 0])).toBeCloseTo(PI / 2);
    expect(arcstep.headingRotation(1).y).toBeCloseTo(Math.sin(0.5));
  });

  test('damp numbers, angles, points and rotations', () => {
    const rate = arcstep.rateFromHalfLife(1);
    expect(arcstep.halfLifeFromRate(arcstep.rateFromFactor(0.5, 1))).toBeCloseTo(1);
    expect(arcstep.damp(0, 8, rate, 2)).toBeCloseTo(6);
    expect(arcstep.dampAngle(3, 3.2 - 2 * PI, rate, 1)).toBeCloseTo(3.1);
    expectAt(arcstep.damp(origin, [2, 4, 6], rate, 1), [1, 2, 3]);
    expect(arcstep.damp(identity, arcstep.headingRotation(1), rate, 1).y).toBeCloseTo(Math.sin(0.25));
  });

  test('spring numbers, angles, points and rotations', () => {
    const free = { dampingRatio: 0 };
    const velocity = { value: 0 };
    expect(arcstep.spring(0, 1, velocity, free, 0.25)).toBeCloseTo(1);
    expect(velocity.value).toBeCloseTo(2 * PI);
    expect(arcstep.springAngle(0, 1 + 2 * PI, { value: 0 }, free, 0.5)).toBeCloseTo(2);
    expectAt(arcstep.spring(origin, [1, 0, 0], [0, 0, 0], free, 0.5), [2, 0, 0]);
    expect(arcstep.spring(identity, arcstep.headingRotation(1), [0, 0, 0], free, 0.5).y).toBeCloseTo(Math.sin(1));
  });

  test('chase and drive', () => {
    expect(arcstep.chase(origin, [5, 0, 0], { within: 1 }, 9)).toMatchObject({ arrived: true, seconds: 2 });
    expectAt(arcstep.intercept(origin, [4, 0, 0], 5, [0, 0, 3])?.position, [4, 0, 3]);
    expect(arcstep.intercept(origin, [4, 0, 0], 1, [3, 0, 0])).toBeNull();
    const car = arcstep.drive({ position: origin }, 1, 1, { turnRadius: 2 }, PI / 2);
    expectAt(car.position, [-2, 0, 2]);
    expectAt(arcstep.driveToward(car, [-10, 0, 2], { pace: { speed: 9 } }, 9, 1).position, [-9, 0, 2]);
  });

  test('carry a pose into a parent and back', () => {
    const { elements } = new Matrix4().makeScale(2, 2, 2).setPosition(10, 0, 0);
    const pose = { position: { x: 14, y: 2, z: 0 }, rotation: identity, velocity: new Vector3(), heading: 0 };
    const local = arcstep.toLocal(elements, pose);
    expectAt(local.position, [2, 1, 0]);
    expectAt(arcstep.toWorld(elements, local).position, [14, 2, 0]);
  });
});

describe('paths', () => {
  test('a rounded polyline can be sampled, drawn and built again', () => {
    const path = Path.through([origin, [4, 0, 0], new Vector3(4, 0, 4)], { cornerRadius: 1 });
    expect(path.length).toBeCloseTo(6 + PI / 2);
    expect(path.tightestRadius).toBeCloseTo(1);
    expectAt(path.at(3 + PI / 2).position, [4, 0, 1]);
    expect(path.nearest([2, 5, 0]).distance).toBeCloseTo(2);
    expect(path.waypoints()[1].radius).toBeCloseTo(1);
    expect(path.polyline(0.001).length).toBeGreaterThan(path.polyline(0.1).length);
    expectAt(path.polyline().at(-1), [4, 0, 4]);
    const segments = path.segments();
    expect(segments[0].center).toBeUndefined();
    expectAt(segments[1].center, [3, 0, 1]);
    expect(Path.fromSegments(segments).length).toBeCloseTo(path.length);
  });

  test('arcs, car routes and jumps have their sizes', () => {
    expect(Path.arc(origin, [2, 0, 0], { angle: PI }).length).toBeCloseTo(PI);
    expect(Path.drive(origin, 0, [4, 0, 0], { turnRadius: 2, heading: PI }).length).toBeCloseTo(2 * PI);
    const leap = arcstep.jump(origin, [6, 0, 0], { height: 2, gravity: arcstep.tuneJump(2, 0.5).gravity });
    expect(leap.duration).toBeCloseTo(1);
    expectAt(leap.at(0.5).position, [3, 2, 0]);
  });

  test('a grid routes round walls until the door shuts', () => {
    const grid = new Grid(3, 3, [0, 1, 0, 0, 1, 0, 0, 0, 0], { cellSize: 2 });
    const route = (options?: arcstep.RouteOptions) => grid.route([1, 0, 1], [5, 0, 1], options);
    expect(route({ directions: 'eight' })?.path.length).toBeCloseTo(12);
    grid.setBlocked(1, 2, true);
    expect(grid.blocked(1, 2)).toBe(false);
    grid.update();
    expect([grid.blocked(1, 2), grid.blocked(-1, 0), grid.blocked(0, 0)]).toEqual([true, true, false]);
    expect(route()).toBeNull();
    expect(route({ allowPartial: true })?.partial).toBe(true);
  });

  test('a polyline swings wide of a wall that it touches', () => {
    const walls = [{ from: origin, to: [0, 0, -9] }];
    expect(arcstep.roundRoute([[-1, 0, -5], origin, [1, 0, -5]], walls, { radius: 1 })?.length).toBeCloseTo(10 + PI);
    expect(arcstep.roundRoute([[-1, 0, -5], origin, [1, 0, -5]], walls, { radius: 2 })).toBeNull();
  });
});
