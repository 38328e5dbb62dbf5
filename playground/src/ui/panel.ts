import hljs from 'highlight.js/lib/core';
import javascript from 'highlight.js/lib/languages/javascript';
import GUI from 'lil-gui';
import type { Demo } from '../demo.js';
import type { Settings } from '../settings.js';
import { create, element } from './element.js';

hljs.registerLanguage('javascript', javascript);

async function copyCode(): Promise<void> {
  const code = element('code');
  try {
    await navigator.clipboard.writeText(code.textContent);
    element('copy').textContent = 'Copied';
  } catch {
    // A page that is served without HTTPS has no clipboard.
    getSelection()?.selectAllChildren(code);
    element('copy').textContent = 'Selected: now copy it';
  }
}

/** The tabs, and the column with a scene's words, settings and code. */
export class Panel {
  readonly #tabs: Map<Demo, HTMLAnchorElement>;
  readonly #changed: () => void;
  #gui?: GUI;

  constructor(demos: Demo[], changed: () => void) {
    this.#changed = changed;
    this.#tabs = new Map(demos.map((demo) => [demo, Object.assign(create('a', demo.title), { href: `#${demo.id}` })]));
    element('tabs').append(...this.#tabs.values());
    element('copy').addEventListener('click', () => void copyCode());
  }

  open(demo: Demo, settings: Settings, figure?: Element): void {
    document.title = `${demo.title} · arcstep playground`;
    for (const [other, tab] of this.#tabs) tab.ariaCurrent = other === demo ? 'page' : null;
    for (const part of ['title', 'summary', 'hint'] as const) element(part).textContent = demo[part];
    element('figure').replaceChildren(figure ?? '');

    this.#gui?.destroy();
    this.#gui = new GUI({ container: element('controls') }).onChange(this.#changed);
    for (const [key, setting] of Object.entries(demo.schema)) setting.addControl?.(this.#gui, settings, key);
  }

  refresh(code: string): void {
    for (const control of this.#gui?.controllers ?? []) control.updateDisplay();
    element('code').innerHTML = hljs.highlight(code, { language: 'javascript' }).value; // It escapes the text.
    element('copy').textContent = 'Copy';
  }
}
