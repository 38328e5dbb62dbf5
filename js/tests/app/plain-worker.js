// A worker does not see its page's import map.
import { createWorld } from './node_modules/arcstep/dist/index.js';
import { replay } from './hashes.js';

onmessage = async ({ data }) => postMessage(replay(await createWorld(), data));
