import type { Language } from '../../../core/language.ts';
import { formatMiles } from '../format-measure.ts';
import { coordinates } from './paths.ts';
import { GREY, HALO, INK, path, text } from './svg.ts';
import type { View } from './view.ts';

const STEPS_IN_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const LEAST_SPACING = 125;
const LABEL_SIZE = 16;
const LONGEST_BAR = 220;

function label(minutes: number, hemispheres: string, step: number): string {
  const size = Math.abs(minutes);
  const fraction = step < 60 ? `${String(size % 60).padStart(2, '0')}'` : '';
  return `${Math.floor(size / 60)}°${fraction}${size % (180 * 60) === 0 ? '' : hemispheres[minutes < 0 ? 1 : 0]}`;
}

function multiples(step: number, fromDegrees: number, toDegrees: number): number[] {
  const first = Math.ceil((fromDegrees * 60) / step);
  return Array.from({ length: Math.floor((toDegrees * 60) / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** The lines go under the data and the labels over it. */
export function drawGraticule(view: View): { lines: string; labels: string } {
  const [west, south, east, north] = view.box;
  const step = STEPS_IN_MINUTES.find((minutes) => (minutes / 60) * view.pixelsPerDegree >= LEAST_SPACING) ?? 3600;
  const meridians = multiples(step, west, east).map((minutes) => ({
    x: view.project([minutes / 60, 0])[0],
    name: label(minutes - 21600 * Math.round(minutes / 21600), 'EW', step),
  }));
  const parallels = multiples(step, south, north).map((minutes) => ({
    y: view.project([0, minutes / 60])[1],
    name: label(minutes, 'NS', step),
  }));
  const lines = [
    ...meridians.map(({ x }) => `M${coordinates([x, 0])}V${view.height}`),
    ...parallels.map(({ y }) => `M${coordinates([0, y])}H${view.width}`),
  ];
  const style = { fill: GREY, ...HALO };
  const labels = [
    ...meridians
      .filter(({ x }) => x > 40 && x < view.width - 40)
      .map(({ x, name }) => text(name, [x, 20], LABEL_SIZE, { ...style, 'text-anchor': 'middle' })),
    ...parallels
      .filter(({ y }) => y > 45 && y < view.height - 15)
      .map(({ y, name }) => text(name, [view.width - 8, y + 5], LABEL_SIZE, { ...style, 'text-anchor': 'end' })),
  ];
  return {
    lines: path(lines.join(''), { stroke: GREY, 'stroke-opacity': 0.2, 'stroke-width': 1 }),
    labels: labels.join(''),
  };
}

/** True at the view's middle latitude, where a minute of latitude is a nautical mile. */
export function drawScale(view: View, language: Language): string {
  const middle = (view.box[1] + view.box[3]) / 2;
  const pixelsPerMile = view.pixelsPerDegree / 60 / Math.cos((middle * Math.PI) / 180);
  const most = LONGEST_BAR / pixelsPerMile;
  const power = 10 ** Math.floor(Math.log10(most));
  const miles = power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
  const y = view.height - 18;
  const bar = `M20 ${y - 8}V${y}h${(miles * pixelsPerMile).toFixed(1)}v-8`;
  return [
    path(bar, { stroke: '#fff', 'stroke-width': 6, 'stroke-linecap': 'square' }),
    path(bar, { stroke: INK, 'stroke-width': 2 }),
    text(formatMiles(miles, language), [28, y - 9], 18, HALO),
  ].join('');
}
