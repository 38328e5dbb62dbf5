import type { Input } from 'arcstep';

const keys = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  back: ['KeyS', 'ArrowDown'],
  forward: ['KeyW', 'ArrowUp'],
};
const deadZone = 0.15;

/** WASD, the arrow keys and the left stick of any gamepad, as one input. */
export class Stick {
  readonly #held = new Set<string>();
  readonly #listening = new AbortController();

  constructor() {
    const { signal } = this.#listening;
    const options = { signal, capture: true }; // The settings panel would keep its keys to itself.
    addEventListener('keydown', (event) => this.#press(event), options);
    addEventListener('keyup', ({ code }) => this.#held.delete(code), options);
    addEventListener('blur', () => this.#held.clear(), { signal });
  }

  /** `undefined` at rest. */
  read(): Input | undefined {
    const held = (codes: string[]) => Number(codes.some((code) => this.#held.has(code)));
    if (this.#held.size)
      return { right: held(keys.right) - held(keys.left), forward: held(keys.forward) - held(keys.back) };
    // Some browsers have no gamepads on a page that is served without HTTPS.
    for (const gamepad of (navigator as Partial<Navigator>).getGamepads?.() ?? []) {
      const [right = 0, back = 0] = gamepad?.axes ?? [];
      if (Math.hypot(right, back) > deadZone) return { right, forward: -back, deadZone };
    }
    return undefined;
  }

  dispose(): void {
    this.#listening.abort();
  }

  #press(event: KeyboardEvent): void {
    const forControl =
      event.target instanceof Element && event.target.matches('input, select, pre') && event.code.startsWith('Arrow');
    if (forControl || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.values(keys).flat().includes(event.code)) return;
    event.preventDefault();
    this.#held.add(event.code);
  }
}
