import { expect, test } from 'vitest';
import { cutAtAntimeridian } from './antimeridian.ts';
import { boundingBox } from './polygons.ts';

const ringOf = (text) => [...text.split(' '), text.split(' ')[0]].map((corner) => corner.split(',').map(Number));

test.each([
  [
    'runs along 180° at one crossing',
    '179,-17 180,-17 -180,-17 -179,-17 -179,-16 -180,-16 -180,-15.9 180,-15.9 179,-16',
    [179, -17, -179, -15.9],
  ],
  [
    'runs along 180° at both',
    '179,-17 180,-17 180,-17.1 -180,-17.1 -179,-17 -179,-16 -180,-16 -180,-15.9 180,-15.9 179,-16',
    [179, -17.1, -179, -15.9],
  ],
  ['is a band round the world', '-180,-10 180,-10 180,10 -180,10', [-180, -10, 180, 10]],
  ['has one edge across the world map', '180,10 180,0 -180,0 -60,20 60,20', [-180, 0, 180, 20]],
])('a ring that %s keeps its extent, from whichever corner it starts', (_, corners, box) => {
  const all = corners.split(' ');
  for (const start of all.keys()) {
    const ring = ringOf([...all.slice(start), ...all.slice(0, start)].join(' '));
    for (const either of [ring, ring.toReversed()]) expect(boundingBox(cutAtAntimeridian([[either]]))).toEqual(box);
  }
});
