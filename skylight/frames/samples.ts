import type { Position } from '../geo/position.ts';
import type { Area } from '../regions/area.ts';

const WANTED_SAMPLES = 1500;
const MAX_CANDIDATES = 50_000;
/** Successive multiples of this, modulo 1, spread evenly however many are taken. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export interface Sample extends Position {
  /** In proportion to the surface that it stands for. */
  weight: number;
}

/** Points spread evenly over the area and its buffer, from which shares of it are estimated. */
export function sampleArea(area: Area): Sample[] {
  const first = scatter(area, WANTED_SAMPLES);
  return scatter(area, Math.min(MAX_CANDIDATES, WANTED_SAMPLES ** 2 / first.length));
}

function scatter(area: Area, candidates: number): Sample[] {
  const sizes = area.tightRectangles.map(([west, south, east, north]) => (east - west) * (north - south));
  const whole = sizes.reduce((sum, size) => sum + size, 0);
  return area.tightRectangles.flatMap(([west, south, east, north], box) => {
    const size = sizes[box] ?? 0;
    const count = Math.ceil((candidates * size) / whole);
    return Array.from({ length: count }, (_, index) => {
      const lat = south + ((north - south) * (index + 0.5)) / count;
      const lon = west + (east - west) * (((index + 0.5) * GOLDEN_RATIO) % 1);
      return { lat, lon, weight: (size / count) * Math.cos((lat * Math.PI) / 180) };
    }).filter((sample) => area.place(sample) !== 'outside');
  });
}
