import { writeFileSync } from 'node:fs';
import { abiFile, abiSource } from './abi.js';

writeFileSync(abiFile, await abiSource());
