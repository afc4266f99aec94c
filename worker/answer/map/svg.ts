import { inert } from '../format-text.ts';
import type { Point } from './view.ts';

export const INK = '#17212b';
export const GREY = '#4d5b68';

export type Attributes = Record<string, string | number>;

/** Attribute values are the program's own. Text from data goes through `text`. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${written.join('')}>${children.join('')}</${name}>`;
}

export function path(d: string, attributes: Attributes): string {
  return d ? element('path', { d, fill: 'none', 'stroke-linejoin': 'round', ...attributes }) : '';
}

export function text(content: string, [x, y]: Point, size: number, attributes: Attributes = {}): string {
  const escaped = inert(content, 300)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '')
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  return element('text', { x, y, 'font-size': size, fill: INK, ...attributes }, escaped);
}

/** Lets a label be read over whatever lies beneath it. */
export const HALO: Attributes = {
  stroke: '#fff',
  'stroke-width': 3.5,
  'stroke-linejoin': 'round',
  'paint-order': 'stroke',
};

/** A generous estimate for DejaVu Sans Condensed, which is all that laying out a legend needs. */
export function textWidth(content: string, size: number): number {
  const narrow = content.match(/[ ijlftr.,:;'()·]/g)?.length ?? 0;
  const wide = content.match(/[A-Zmw]/g)?.length ?? 0;
  return size * (0.57 * content.length - 0.24 * narrow + 0.12 * wide);
}

/** Fills rows from left to right. */
export function flow<Item>(items: Item[], widthOf: (item: Item) => number, width: number): Item[][] {
  const rows: Item[][] = [];
  let used = Infinity;
  for (const item of items) {
    if (used + widthOf(item) > width) {
      rows.push([]);
      used = 0;
    }
    rows.at(-1)?.push(item);
    used += widthOf(item);
  }
  return rows;
}
