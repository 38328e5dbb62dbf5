// Written by `npm run abi` from the C headers: the layouts and signatures of the C API in wasm32.
// A struct that C passes or returns by value goes by its address.

export const status = [
  'ok',
  'invalidArgument',
  'staleHandle',
  'unreachable',
  'badData',
  'bufferTooSmall',
  'unsupported',
] as const;
export const up = ['+y', '+z'] as const;
export const forward = ['standard', '+x', '-x', '+y', '-y', '+z', '-z'] as const;
export const directions = ['any', 'eight'] as const;
export const moveKind = [
  'none',
  'wait',
  'turn',
  'seek',
  'steer',
  'chase',
  'damp',
  'spring',
  'drive',
  'arc',
  'jump',
  'launch',
  'swing',
  'follow',
  'followPath',
  'navigate',
] as const;
export const offsetSpace = ['world', 'target'] as const;
export const facing = ['standard', 'travel', 'tangent', 'hang', 'fixed', 'lookAt'] as const;
export const eventKind = ['arrived', 'interrupted', 'failed', 'waypoint', 'apex'] as const;
export const reason = ['none', 'unreachable', 'targetLost', 'impossible', 'partial'] as const;
export const stop = ['braking', 'atOnce'] as const;

export const vec3 = { bytes: 24, fields: { x: [0, 'double'], y: [8, 'double'], z: [16, 'double'] } } as const;
export const quat = {
  bytes: 32,
  fields: { x: [0, 'double'], y: [8, 'double'], z: [16, 'double'], w: [24, 'double'] },
} as const;
export const pose = {
  bytes: 88,
  fields: { position: [0, 'vec3'], rotation: [24, 'quat'], velocity: [56, 'vec3'], heading: [80, 'double'] },
} as const;
export const input = {
  bytes: 32,
  fields: { right: [0, 'double'], forward: [8, 'double'], viewHeading: [16, 'double'], deadZone: [24, 'double'] },
} as const;
export const path = { bytes: 8, fields: { id: [0, 'u64'] } } as const;
export const segment = {
  bytes: 152,
  fields: {
    start: [0, 'vec3'],
    tangent: [24, 'vec3'],
    normal: [48, 'vec3'],
    curvature: [72, 'double'],
    length: [80, 'double'],
    rise: [88, 'vec3'],
    center: [112, 'vec3'],
    radius: [136, 'double'],
    reverse: [144, 'bool'],
  },
} as const;
export const pathPoint = {
  bytes: 64,
  fields: { position: [0, 'vec3'], tangent: [24, 'vec3'], distance: [48, 'double'], curvature: [56, 'double'] },
} as const;
export const waypoint = { bytes: 16, fields: { distance: [0, 'double'], radius: [8, 'double'] } } as const;
export const pathInfo = {
  bytes: 88,
  fields: {
    start: [0, 'vec3'],
    end: [24, 'vec3'],
    length: [48, 'double'],
    tightestRadius: [56, 'double'],
    loops: [64, 'bool'],
  },
} as const;
export const cornerOptions = { bytes: 32, fields: { loop: [4, 'bool'], cornerRadius: [8, 'double'] } } as const;
export const arcShape = {
  bytes: 96,
  fields: {
    angle: [8, 'double'],
    height: [16, 'double'],
    radius: [24, 'double'],
    via: [32, 'vec3'],
    bulge: [56, 'vec3'],
  },
} as const;
export const driveOptions = {
  bytes: 48,
  fields: { up: [4, up], turnRadius: [8, 'double'], heading: [16, 'double'], reverse: [24, 'bool'] },
} as const;
export const router = { bytes: 8, fields: { id: [0, 'u64'] } } as const;
export const routeOptions = {
  bytes: 48,
  fields: {
    directions: [4, directions],
    cornerRadius: [8, 'double'],
    snapDistance: [16, 'double'],
    allowPartial: [24, 'bool'],
  },
} as const;
export const route = {
  bytes: 32,
  fields: { path: [0, path], partial: [8, 'bool'], startMoved: [12, 'bool'], goalMoved: [16, 'bool'] },
} as const;
export const gridOptions = {
  bytes: 80,
  fields: { up: [4, up], radius: [8, 'double'], cellSize: [16, 'double'], origin: [24, 'vec3'] },
} as const;
export const wall = { bytes: 48, fields: { from: [0, 'vec3'], to: [24, 'vec3'] } } as const;
export const roundOptions = {
  bytes: 40,
  fields: { up: [4, up], radius: [8, 'double'], cornerRadius: [16, 'double'] },
} as const;
export const bakeOptions = {
  bytes: 88,
  fields: {
    up: [4, up],
    radius: [8, 'double'],
    cellSize: [16, 'double'],
    cellHeight: [24, 'double'],
    agentHeight: [32, 'double'],
    climb: [40, 'double'],
    slope: [48, 'double'],
  },
} as const;
export const actor = { bytes: 8, fields: { index: [0, 'u32'], generation: [4, 'u32'] } } as const;
export const actorOptions = {
  bytes: 176,
  fields: {
    forward: [4, forward],
    position: [8, 'vec3'],
    heading: [32, 'double'],
    velocity: [40, 'vec3'],
    speed: [64, 'double'],
    turnRate: [72, 'double'],
    acceleration: [80, 'double'],
    braking: [88, 'double'],
    lateralAcceleration: [96, 'double'],
    turnRadius: [104, 'double'],
    gravity: [112, 'double'],
    radius: [120, 'double'],
    userData: [128, 'u64'],
    late: [136, 'bool'],
  },
} as const;
export const limits = {
  bytes: 80,
  fields: {
    speed: [8, 'double'],
    turnRate: [16, 'double'],
    acceleration: [24, 'double'],
    braking: [32, 'double'],
    lateralAcceleration: [40, 'double'],
    turnRadius: [48, 'double'],
    gravity: [56, 'double'],
  },
} as const;
export const target = { bytes: 32, fields: { actor: [0, actor], point: [8, 'vec3'] } } as const;
export const lookAtOptions = {
  bytes: 88,
  fields: { upright: [4, 'bool'], target: [8, target], offset: [40, 'vec3'], offsetSpace: [64, offsetSpace] },
} as const;
export const move = {
  bytes: 552,
  fields: {
    kind: [4, moveKind],
    to: [8, 'vec3'],
    target: [32, target],
    seconds: [64, 'double'],
    within: [72, 'double'],
    offset: [80, 'vec3'],
    heading: [104, 'double'],
    toward: [112, 'vec3'],
    rate: [136, 'double'],
    halfLife: [144, 'double'],
    frequency: [152, 'double'],
    dampingRatio: [160, 'double'],
    height: [168, 'double'],
    launchSpeed: [176, 'double'],
    velocity: [184, 'vec3'],
    toHeight: [208, 'double'],
    fallGravity: [216, 'double'],
    airAcceleration: [224, 'double'],
    pivot: [232, 'vec3'],
    cornerRadius: [256, 'double'],
    distance: [264, 'double'],
    path: [272, path],
    points: [280, 'u32'],
    pointCount: [284, 'u32'],
    input: [288, input],
    shape: [320, arcShape],
    route: [416, routeOptions],
    offsetSpace: [464, offsetSpace],
    fly: [468, 'bool'],
    lead: [472, 'bool'],
    reverse: [476, 'bool'],
    loop: [480, 'bool'],
    nearest: [484, 'bool'],
  },
} as const;
export const moveOptions = {
  bytes: 216,
  fields: {
    facing: [4, facing],
    lookAt: [8, lookAtOptions],
    limits: [96, limits],
    waypointEvents: [176, 'bool'],
    apexEvents: [180, 'bool'],
  },
} as const;
export const motion = { bytes: 8, fields: { id: [0, 'u64'] } } as const;
export const motionInfo = { bytes: 32, fields: { duration: [0, 'double'], length: [8, 'double'] } } as const;
export const jumpTuning = { bytes: 16, fields: { launchSpeed: [0, 'double'], gravity: [8, 'double'] } } as const;
export const pace = {
  bytes: 48,
  fields: { speed: [8, 'double'], acceleration: [16, 'double'], braking: [24, 'double'] },
} as const;
export const lookOptions = {
  bytes: 32,
  fields: { upright: [4, 'bool'], up: [8, up], forward: [12, forward] },
} as const;
export const springOptions = { bytes: 40, fields: { frequency: [8, 'double'], dampingRatio: [16, 'double'] } } as const;
export const chaseOptions = {
  bytes: 40,
  fields: { lead: [4, 'bool'], speed: [8, 'double'], within: [16, 'double'] },
} as const;
export const chaseStep = {
  bytes: 64,
  fields: { position: [0, 'vec3'], velocity: [24, 'vec3'], seconds: [48, 'double'], arrived: [56, 'bool'] },
} as const;
export const interception = { bytes: 32, fields: { position: [0, 'vec3'], seconds: [24, 'double'] } } as const;
export const car = {
  bytes: 40,
  fields: { position: [0, 'vec3'], heading: [24, 'double'], speed: [32, 'double'] },
} as const;
export const carOptions = {
  bytes: 88,
  fields: { up: [4, up], pace: [8, pace], turnRadius: [56, 'double'], wheelbase: [64, 'double'] },
} as const;
export const world = { bytes: 8, fields: { id: [0, 'u64'] } } as const;
export const worldOptions = {
  bytes: 56,
  fields: { up: [4, up], tickRate: [8, 'double'], trackChanges: [16, 'bool'], simd: [20, 'bool'] },
} as const;
export const event = {
  bytes: 56,
  fields: {
    time: [0, 'double'],
    actor: [8, actor],
    userData: [16, 'u64'],
    move: [24, 'u64'],
    kind: [32, eventKind],
    reason: [36, reason],
    waypoint: [40, 'u32'],
  },
} as const;
export const actorState = {
  bytes: 136,
  fields: {
    kind: [0, moveKind],
    suspended: [4, 'bool'],
    move: [8, 'u64'],
    queued: [16, 'u64'],
    timeDone: [24, 'double'],
    timeLeft: [32, 'double'],
    distanceDone: [40, 'double'],
    distanceLeft: [48, 'double'],
    forwardSpeed: [56, 'double'],
    rightSpeed: [64, 'double'],
    upSpeed: [72, 'double'],
    turnRate: [80, 'double'],
    swingAngle: [88, 'double'],
    timeScale: [96, 'double'],
  },
} as const;
export const planChange = {
  bytes: 24,
  fields: { actor: [0, actor], userData: [8, 'u64'], removed: [16, 'bool'] },
} as const;

export interface Functions {
  arcstep_version: () => number;
  arcstep_check_version: (major: number, minor: number) => number;
  arcstep_last_error: () => number;
  arcstep_default_corner_options: (result: number) => void;
  arcstep_default_arc_shape: (result: number) => void;
  arcstep_default_drive_options: (result: number) => void;
  arcstep_path_through: (points: number, count: number, options: number, path: number) => number;
  arcstep_path_arc: (from: number, to: number, shape: number, up: number, heading: number, path: number) => number;
  arcstep_path_drive: (from: number, heading: number, to: number, options: number, path: number) => number;
  arcstep_path_from_segments: (segments: number, count: number, path: number) => number;
  arcstep_path_destroy: (path: bigint) => number;
  arcstep_path_describe: (path: bigint, info: number) => number;
  arcstep_path_at: (path: bigint, distance: number, place: number) => number;
  arcstep_path_nearest: (path: bigint, point: number, first: number, last: number, place: number) => number;
  arcstep_path_segments: (path: bigint, segments: number, capacity: number, count: number) => number;
  arcstep_path_waypoints: (path: bigint, waypoints: number, capacity: number, count: number) => number;
  arcstep_path_polyline: (path: bigint, tolerance: number, points: number, capacity: number, count: number) => number;
  arcstep_default_route_options: (result: number) => void;
  arcstep_router_route: (
    router: bigint,
    from: number,
    to: number,
    radius: number,
    options: number,
    route: number,
  ) => number;
  arcstep_router_destroy: (router: bigint) => number;
  arcstep_default_grid_options: (result: number) => void;
  arcstep_grid_create: (
    columns: number,
    rows: number,
    blocked: number,
    count: number,
    options: number,
    grid: number,
  ) => number;
  arcstep_grid_blocked: (grid: bigint, column: number, row: number, blocked: number) => number;
  arcstep_grid_set_blocked: (grid: bigint, column: number, row: number, blocked: number) => number;
  arcstep_grid_update: (grid: bigint) => number;
  arcstep_default_round_options: (result: number) => void;
  arcstep_round_route: (
    points: number,
    pointCount: number,
    walls: number,
    wallCount: number,
    options: number,
    path: number,
  ) => number;
  arcstep_default_bake_options: (result: number) => void;
  arcstep_navmesh_bake: (
    vertices: number,
    vertexCount: number,
    indices: number,
    indexCount: number,
    options: number,
    navmesh: number,
  ) => number;
  arcstep_navmesh_load: (bytes: number, count: number, up: number, navmesh: number) => number;
  arcstep_navmesh_save: (navmesh: bigint, bytes: number, capacity: number, count: number) => number;
  arcstep_navmesh_nearest: (navmesh: bigint, point: number, within: number, nearest: number) => number;
  arcstep_default_actor_options: (result: number) => void;
  arcstep_default_limits: (result: number) => void;
  arcstep_default_look_at_options: (result: number) => void;
  arcstep_default_move: (result: number, kind: number) => void;
  arcstep_default_move_options: (result: number) => void;
  arcstep_motion_plan: (actor: number, move: number, options: number, up: number, motion: number) => number;
  arcstep_motion_destroy: (motion: bigint) => number;
  arcstep_motion_describe: (motion: bigint, info: number) => number;
  arcstep_motion_at: (motion: bigint, time: number, pose: number) => number;
  arcstep_tune_jump: (height: number, secondsToApex: number, tuning: number) => number;
  arcstep_default_pace: (result: number) => void;
  arcstep_default_look_options: (result: number) => void;
  arcstep_default_spring_options: (result: number) => void;
  arcstep_default_chase_options: (result: number) => void;
  arcstep_default_car_options: (result: number) => void;
  arcstep_move_toward: (from: number, to: number, distance: number) => number;
  arcstep_move_toward_number: (from: number, to: number, distance: number) => number;
  arcstep_move_toward_paced: (from: number, to: number, speed: number, pace: number, dt: number) => number;
  arcstep_move_along: (path: bigint, from: number, distance: number) => number;
  arcstep_move_along_paced: (path: bigint, from: number, speed: number, pace: number, dt: number) => number;
  arcstep_input_direction: (input: number, up: number, direction: number) => number;
  arcstep_steer: (from: number, direction: number, velocity: number, pace: number, dt: number) => number;
  arcstep_turn_toward: (from: number, to: number, angle: number) => number;
  arcstep_turn_toward_rotation: (from: number, to: number, angle: number) => number;
  arcstep_look_at: (from: number, direction: number, angle: number, options: number) => number;
  arcstep_heading_of: (direction: number, up: number, heading: number) => number;
  arcstep_heading_rotation: (heading: number, up: number, forward: number, rotation: number) => number;
  arcstep_damp: (from: number, to: number, rate: number, dt: number, toVelocity: number) => number;
  arcstep_damp_number: (from: number, to: number, rate: number, dt: number, toVelocity: number) => number;
  arcstep_damp_angle: (from: number, to: number, rate: number, dt: number, toVelocity: number) => number;
  arcstep_damp_rotation: (from: number, to: number, rate: number, dt: number, toVelocity: number) => number;
  arcstep_rate_from_factor: (factor: number, framesPerSecond: number, rate: number) => number;
  arcstep_rate_from_half_life: (halfLife: number, rate: number) => number;
  arcstep_half_life_from_rate: (rate: number, halfLife: number) => number;
  arcstep_spring: (
    from: number,
    to: number,
    velocity: number,
    options: number,
    dt: number,
    toVelocity: number,
  ) => number;
  arcstep_spring_number: (
    from: number,
    to: number,
    velocity: number,
    options: number,
    dt: number,
    toVelocity: number,
  ) => number;
  arcstep_spring_angle: (
    from: number,
    to: number,
    velocity: number,
    options: number,
    dt: number,
    toVelocity: number,
  ) => number;
  arcstep_spring_rotation: (
    from: number,
    to: number,
    velocity: number,
    options: number,
    dt: number,
    toVelocity: number,
  ) => number;
  arcstep_chase: (from: number, to: number, options: number, dt: number, toVelocity: number, step: number) => number;
  arcstep_intercept: (from: number, to: number, speed: number, toVelocity: number, interception: number) => number;
  arcstep_drive: (from: number, throttle: number, steering: number, options: number, dt: number) => number;
  arcstep_drive_toward: (from: number, to: number, options: number, dt: number, within: number) => number;
  arcstep_to_local: (matrix: number, pose: number, up: number, forward: number) => number;
  arcstep_to_world: (matrix: number, pose: number, up: number, forward: number) => number;
  arcstep_default_world_options: (result: number) => void;
  arcstep_world_create: (options: number, world: number) => number;
  arcstep_world_destroy: (world: bigint) => number;
  arcstep_world_describe: (world: bigint, options: number) => number;
  arcstep_world_copy: (world: bigint, source: bigint) => number;
  arcstep_world_advance: (world: bigint, dt: number) => number;
  arcstep_world_advance_to: (world: bigint, time: number) => number;
  arcstep_world_advance_late: (world: bigint) => number;
  arcstep_world_time: (world: bigint, time: number) => number;
  arcstep_world_events: (world: bigint, events: number, capacity: number, count: number) => number;
  arcstep_world_add: (world: bigint, options: number, actor: number) => number;
  arcstep_world_add_many: (world: bigint, options: number, positions: number, count: number, actors: number) => number;
  arcstep_world_remove: (world: bigint, actor: number) => number;
  arcstep_world_contains: (world: bigint, actor: number) => number;
  arcstep_world_size: (world: bigint, size: number) => number;
  arcstep_world_actors: (world: bigint, actors: number, capacity: number, count: number) => number;
  arcstep_world_reserve: (world: bigint, count: number) => number;
  arcstep_world_start: (world: bigint, actor: number, move: number, options: number, id: number) => number;
  arcstep_world_start_many: (
    world: bigint,
    actors: number,
    count: number,
    move: number,
    goals: number,
    options: number,
    id: number,
  ) => number;
  arcstep_world_enqueue: (world: bigint, actor: number, move: number, options: number, id: number) => number;
  arcstep_world_stop: (world: bigint, actor: number, how: number) => number;
  arcstep_world_suspend: (world: bigint, actor: number) => number;
  arcstep_world_resume: (world: bigint, actor: number) => number;
  arcstep_world_correct: (world: bigint, actor: number, position: number) => number;
  arcstep_world_teleport: (world: bigint, actor: number, position: number, heading: number) => number;
  arcstep_world_set_velocity: (world: bigint, actor: number, velocity: number) => number;
  arcstep_world_set_height: (world: bigint, actor: number, height: number) => number;
  arcstep_world_set_limits: (world: bigint, actor: number, limits: number) => number;
  arcstep_world_set_time_scale: (world: bigint, actor: number, timeScale: number) => number;
  arcstep_world_set_facing: (world: bigint, actor: number, facing: number, lookAt: number) => number;
  arcstep_world_steer: (world: bigint, actor: number, input: number) => number;
  arcstep_world_cut_jump: (world: bigint, actor: number, factor: number) => number;
  arcstep_world_pose: (world: bigint, actor: number, pose: number) => number;
  arcstep_world_poses: (world: bigint, actors: number, count: number, poses: number) => number;
  arcstep_world_pose_at: (world: bigint, actor: number, time: number, pose: number) => number;
  arcstep_world_state: (world: bigint, actor: number, state: number) => number;
  arcstep_world_actor_options: (world: bigint, actor: number, options: number) => number;
  arcstep_world_path: (world: bigint, actor: number, path: number) => number;
  arcstep_world_positions: (world: bigint, positions: number, count: number) => number;
  arcstep_world_rotations: (world: bigint, rotations: number, count: number) => number;
  arcstep_world_write_matrices: (
    world: bigint,
    first: number,
    matrices: number,
    capacity: number,
    count: number,
  ) => number;
  arcstep_world_set_origin: (world: bigint, origin: number) => number;
  arcstep_world_set_router: (world: bigint, router: bigint) => number;
  arcstep_world_set_parallel_for: (world: bigint, parallelFor: number, context: number) => number;
  arcstep_world_hash: (world: bigint, hash: number) => number;
  arcstep_world_hash_actor: (world: bigint, actor: number, hash: number) => number;
  arcstep_world_save: (world: bigint, snapshot: number, capacity: number, count: number) => number;
  arcstep_world_load: (world: bigint, snapshot: number, count: number) => number;
  arcstep_world_changes: (world: bigint, changes: number, capacity: number, count: number) => number;
  arcstep_world_export_actor: (
    world: bigint,
    actor: number,
    exported: number,
    capacity: number,
    count: number,
  ) => number;
  arcstep_world_import_actor: (
    world: bigint,
    exported: number,
    count: number,
    find: number,
    context: number,
    actor: number,
  ) => number;
}
