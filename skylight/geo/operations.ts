import * as z from 'zod';
import { badInput } from '../errors.ts';
import { defineOperation } from '../operation.ts';
import { formatBearing, rangeAndBearing } from './distance.ts';
import { formatPosition, parsePosition } from './position.ts';

const KNOTS = /^(\d+(?:[.,]\d+)?) ?(?:kn|kts?|knots?|nudos|n(?:oe|œ)uds|n[oó]s)?$/i;

const position = defineOperation({
  resource: 'geo',
  name: 'position',
  description: 'Read a position in any usual form, and give it back in decimal degrees and for the radio.',
  input: z.object({ text: z.string().describe('Degrees and minutes, seconds too, signed decimals or packed digits.') }),
  positionals: ['text'],
  examples: [['0435.2N00112.8W'], ['-0.6, -91.2']],
  async run({ text }) {
    const point = parsePosition(text);
    const record = { ...point, position: formatPosition(point) };
    return { records: [record], figures: record };
  },
});

const distance = defineOperation({
  resource: 'geo',
  name: 'distance',
  description: 'Give the range and true bearing from one position to another, in a straight line that ignores land.',
  input: z.object({
    from: z.string().describe('The first position. Quote it if it has spaces.'),
    to: z.string().describe('The second position.'),
    speed: z.string().optional().describe('A speed in knots, to get the time that the line takes: 18kts.'),
  }),
  positionals: ['from', 'to'],
  examples: [['07 00N 082 00W', '07 30N 081 30W', '--speed', '18kts']],
  async run(input) {
    const [from, to] = [parsePosition(input.from), parsePosition(input.to)];
    const { rangeNm, bearing } = rangeAndBearing(from, to);
    const record = {
      from: formatPosition(from),
      to: formatPosition(to),
      rangeNm: Number(rangeNm.toFixed(2)),
      bearing: Math.round(bearing) % 360,
      bearingTrue: formatBearing(bearing),
      ...(input.speed === undefined ? {} : passage(rangeNm, input.speed)),
      method: 'The shortest line on WGS 84. It ignores land and is not a route.',
    };
    return { records: [record], figures: record };
  },
});

export const operations = [position, distance];

function passage(rangeNm: number, speed: string): { speedKn: number; minutes: number; duration: string } {
  const speedKn = Number(KNOTS.exec(speed.trim())?.[1]?.replace(',', '.'));
  if (!(speedKn > 0)) throw badInput('not_a_speed', `"${speed}" is not a speed. Write it like 18kts.`, speed);
  const minutes = Math.round((rangeNm / speedKn) * 60);
  return { speedKn, minutes, duration: `${Math.floor(minutes / 60)} h ${minutes % 60} min` };
}
