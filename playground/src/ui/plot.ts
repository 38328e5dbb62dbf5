import { colors } from '../draw/materials.js';

const area = { left: 22, right: 384, top: 24, bottom: 112 };

function svg(tag: string, attributes: Record<string, string | number>, text = ''): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** Several quantities over the last few seconds, with a legend. */
export class Plot {
  readonly element: SVGElement;
  readonly #curves: SVGElement[];
  readonly #top = svg('text', { x: area.left - 5, y: area.top + 4, 'text-anchor': 'end' });
  readonly #seconds: number;
  #samples: { time: number; values: number[] }[] = [];

  constructor(title: string, series: { name: string; color: string }[], seconds: number) {
    const { left, right, top, bottom } = area;
    this.#seconds = seconds;
    this.#curves = series.map(({ color }) =>
      svg('polyline', { fill: 'none', stroke: color, 'stroke-width': 1.75, 'stroke-linejoin': 'round' }),
    );
    this.element = svg('svg', { viewBox: '0 0 386 128', role: 'img', 'aria-label': title, fill: colors.muted });
    this.element.append(
      svg('text', { x: 0, y: 11, 'font-weight': 600 }, title),
      ...series.map(({ name, color }, i) =>
        svg(
          'text',
          { x: right - 58 * (series.length - 1 - i), y: 11, fill: color, 'font-weight': 600, 'text-anchor': 'end' },
          `● ${name}`,
        ),
      ),
      ...[top, (top + bottom) / 2, bottom].map((y) =>
        svg('path', { d: `M${left} ${y}H${right}`, stroke: colors.grid }),
      ),
      this.#top,
      svg('text', { x: left - 5, y: bottom + 4, 'text-anchor': 'end' }, '0'),
      svg('text', { x: left, y: bottom + 14 }, `${seconds} s ago`),
      svg('text', { x: right, y: bottom + 14, 'text-anchor': 'end' }, 'now'),
      ...this.#curves,
    );
  }

  add(time: number, values: number[]): void {
    this.#samples.push({ time, values });
    while (this.#samples[0].time < time - this.#seconds) this.#samples.shift();
  }

  draw(): void {
    const { left, right, top, bottom } = area;
    const now = this.#samples.at(-1)?.time ?? 0;
    const highest = 5 * Math.ceil(Math.max(10, ...this.#samples.flatMap(({ values }) => values)) / 5);
    this.#top.textContent = String(highest);
    this.#curves.forEach((curve, i) => {
      const points = this.#samples.map(({ time, values }) => [
        right - ((right - left) * (now - time)) / this.#seconds,
        bottom - ((bottom - top) * values[i]) / highest,
      ]);
      curve.setAttribute('points', points.join(' '));
    });
  }
}
