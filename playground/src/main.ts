import { createWorld } from 'arcstep';
import { App } from './app.js';
import { element } from './ui/element.js';

declare global {
  interface Window {
    /** For the console, the tests and the script that takes the README's picture. */
    playground: App;
  }
}

function fail(message: string): void {
  element('app').hidden = element('tabs').hidden = true;
  Object.assign(element('failure'), { hidden: false, textContent: message });
}

const canvas = document.createElement('canvas');
const context = canvas.getContext('webgl2', { antialias: true });
if (context) {
  try {
    await createWorld(); // Compiles the module, so that the scenes can call `new World()`.
    window.playground = new App(canvas, context);
  } catch (error) {
    fail(`The playground could not start: ${String(error)}`);
    throw error;
  }
} else {
  fail(
    'The playground needs WebGL 2, which this browser lacks or has switched off. Turn on graphics acceleration, or try another browser.',
  );
}
