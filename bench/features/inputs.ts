export const MMSI = '999100001';
export const POSITION = '07 00N 082 00W';

/** Each search is about ten times the one before. */
export const SEARCHES = [
  { size: 'Panama, 7 days', region: 'Panama', when: 'last 7 days' },
  { size: 'Panama, 70 days', region: 'Panama', when: 'last 70 days' },
  { size: 'Indonesia, a year', region: 'Indonesia', when: 'last 365 days' },
];

export const FORMATS = ['csv', 'geojson', 'kml', 'gpx', 'text', 'evidence'];

export const mmsis = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => String(Number(MMSI) + (index % 10) + 1000 * Math.floor(index / 10)));

/** GeoJSON of a wavy ring off Panama. */
export function areaFile(corners: number): string {
  const ring = Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    const radius = 0.8 + 0.1 * Math.sin(angle * 37);
    return [-82 + radius * Math.cos(angle), 6.4 + radius * Math.sin(angle)].map((value) => Number(value.toFixed(7)));
  });
  const geometry = { type: 'Polygon', coordinates: [[...ring, ring[0]]] };
  return JSON.stringify({ type: 'Feature', properties: { name: 'Wavy Bank' }, geometry });
}
