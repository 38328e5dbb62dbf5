import type { Demo } from '../demo.js';
import { arcs } from './arcs.js';
import { crowd } from './crowd.js';
import { drive } from './drive.js';
import { follow } from './follow.js';
import { frameRates } from './frame-rates.js';
import { route } from './route.js';
import { swing } from './swing.js';
import { walk } from './walk.js';

export const demos: Demo[] = [walk, follow, frameRates, arcs, swing, drive, route, crowd];
