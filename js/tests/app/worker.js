import { createWorld } from 'arcstep';
import { replay } from './hashes.js';

onmessage = async ({ data }) => postMessage(replay(await createWorld(), data));
