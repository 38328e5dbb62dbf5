import { walk } from './walk.js';

let timer;
const renderer = { setAnimationLoop: (frame) => (frame ? (timer = setInterval(frame)) : clearInterval(timer)) };
console.log(JSON.stringify(await walk(renderer, { getDelta: () => 0.25 })));
