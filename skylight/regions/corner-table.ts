import { badInput, SkylightError } from '../errors.ts';
import type { Polygons } from '../geo/polygons.ts';
import { isOnEarth, type Position, parseCoordinate, parsePosition } from '../geo/position.ts';
import { type Row, readTable } from '../tables/table.ts';
import { cornersToPolygons, parseJson, readPastedArea } from './corners.ts';
import { type Feature, readFeatures } from './features.ts';

const COLUMNS = {
  lat: /^(?:lat(?:itude?)?|lintang)\b(?!.*\blon)|^(?:point )?y(?:coord)?$/,
  lon: /^(?:long?(?:itude?)?|lng|bujur)\b(?!.*\blat)|^(?:point )?x(?:coord)?$/,
  position: /^(?:position|posicion|posicao|posisi|coordinates?|coordenadas|coordonnees|koordinat|lat ?\/ ?long?)$/,
  wkt: /^(?:wkt|wkt geom|geom|geometry)$/,
  area: /^(?:area|zone|zona|sector|secteur|setor|sektor|polygon|poligono|kawasan)(?: name| id)?$/,
  name: /^(?:name|nombre|nom|nome|nama)$/,
};
const HEMISPHERE = /^(?:[NSEWOL]|L[US]|B[TB])$/i;
const HEMISPHERE_HEADING = /hemis|\bdir|^[nsewo] ?\/? ?[nsewo]$/;
const MINUTES_OR_SECONDS = /\b(?:min|minut[eo]s?|menit|sec|seconde?s?|seg|segundos?|detik)\b/;
const LIKE_A_POSITION = /\d[.,°]\d.*\d[.,°]\d|\d'? ?[NS].*\d'? ?[EWO]\b|^-?\d+ -?\d+$/;

type CornerRow = Row<keyof typeof COLUMNS>;

/** Reads a table with a corner in each row, in order, or with a whole polygon in each row as QGIS saves one. */
export function readCornerTable(bytes: Uint8Array): Feature[] {
  const { headings, rows } = readTable(bytes, COLUMNS);
  const has = (column: keyof typeof COLUMNS) => headings.some((heading) => COLUMNS[column].test(heading));
  if (rows.some(({ values }) => /^(?:multi)?polygon/i.test(values.wkt ?? '')))
    return rows.flatMap((row) => atRow(row, readWkt));
  if (headings.length === 0) return [{ properties: {}, polygons: readBareRows(rows) }];
  if (!has('position') && !(has('lat') && has('lon'))) throw missingColumns();
  // A row with nothing in those columns is a note. One just under the header with no digit in them gives the units.
  const corners = rows.filter(({ values: { lat = '', lon = '', position = '' } }, i) =>
    (i === 0 ? /\d|\// : /./).test(lat + lon + position),
  );
  const readCorner = (row: CornerRow) =>
    has('lat') && has('lon') ? readColumns(row, headings) : parsePosition(row.values.position ?? '');
  return [...groupByArea(corners)].map(([name, group]) => {
    const positions = group.map((row) => atRow(row, readCorner));
    const where = `${name ? `"${name}", from` : 'From'} row ${group[0]?.number ?? 1}`;
    return { properties: { name }, polygons: located(where, () => cornersToPolygons(positions)) };
  });
}

/** A "name" column usually labels the corners. It names areas when a name is there three times or more. */
function groupByArea(rows: CornerRow[]): Map<string | undefined, CornerRow[]> {
  const groupBy = (column: 'area' | 'name') => {
    const groups = new Map<string | undefined, CornerRow[]>();
    let name: string | undefined;
    for (const row of rows) {
      // Merged cells are saved with the name in the first row only.
      name = row.values[column] ?? name;
      const group = groups.get(name) ?? [];
      group.push(row);
      groups.set(name, group);
    }
    return groups;
  };
  if (rows.some(({ values }) => values.area)) return groupBy('area');
  const byName = groupBy('name');
  return [...byName.values()].some((group) => group.length >= 3) ? byName : new Map([[undefined, rows]]);
}

function readColumns({ cells }: CornerRow, headings: string[]): Position {
  const [lat = 0, lon = 0] = (['lat', 'lon'] as const).map((axis) => {
    const text = coordinateText(cells, headings, COLUMNS[axis]);
    const degrees = parseCoordinate(text, axis);
    if (degrees !== undefined) return degrees;
    throw badInput('bad_table', `"${text.slice(0, 60)}" is not a ${axis === 'lat' ? 'latitude' : 'longitude'}.`);
  });
  if (cells.slice(headings.length).some((cell) => /\d/.test(cell))) {
    throw badInput(
      'bad_table',
      'it has more cells than the header. Are decimal commas mixed with commas between cells?',
    );
  }
  if (isOnEarth({ lat, lon })) return { lat, lon };
  if (Math.abs(lat) <= 90 && lon > 180 && lon <= 360) return { lat, lon: lon - 360 };
  throw badInput(
    'impossible_position',
    `latitude ${lat}, longitude ${lon} is impossible. Are the columns swapped, or not in degrees?`,
  );
}

/** Gazettes spread degrees, minutes and hemisphere over several columns, or give the hemisphere in the heading. */
function coordinateText(cells: string[], headings: string[], pattern: RegExp): string {
  const first = headings.findIndex((heading) => pattern.test(heading));
  const isPart = (cell = '', heading = '') =>
    HEMISPHERE.test(cell)
      ? heading === '' || HEMISPHERE_HEADING.test(heading) || pattern.test(heading)
      : MINUTES_OR_SECONDS.test(heading) || (heading === '' && /^[\d.,]+['"]?$/.test(cell));
  let end = first + 1;
  while (end < headings.length && isPart(cells[end], headings[end])) end++;
  const text = cells.slice(first, end).join(' ');
  const inHeading = /[ (°]([nsewo]|south|west|sur|oeste|sud|ouest|sul|ls|bb)\)?$/.exec(headings[first] ?? '')?.[1];
  if (inHeading && /^[^a-z+-]+$/i.test(text)) return `${text} ${inHeading}`;
  return end > first + 1 && !/[a-z°]/i.test(text) ? text.replace(' ', '° ') : text;
}

function readWkt({ values }: CornerRow): Feature[] {
  const [, multi, body] = /^(multi)?polygon ?z?m? ?(\(.*)$/is.exec(values.wkt ?? '') ?? [];
  const properties = { name: values.area ?? values.name };
  if (!body) return [{ properties, polygons: [] }];
  const json = body
    .replace(/[^\s(),][^(),]*/g, (numbers) => `[${numbers.trim().split(/\s+/).map(Number)}]`)
    .replaceAll('(', '[')
    .replaceAll(')', ']');
  const geometry = { type: multi ? 'MultiPolygon' : 'Polygon', coordinates: parseJson(json) };
  return readFeatures({ type: 'Feature', properties, geometry });
}

/** With no header, each row is a position, latitude first, perhaps after a label. Rows above the first are titles. */
function readBareRows(rows: CornerRow[]): Polygons {
  const isNumber = (cell: string) =>
    Math.abs(parseCoordinate(cell, 'lat') ?? parseCoordinate(cell, 'lon') ?? 999) <= 360;
  const first = rows.findIndex(({ cells }) =>
    cells.some((cell) => isNumber(cell) || LIKE_A_POSITION.test(cell.slice(0, 200))),
  );
  if (first < 0)
    throw badInput('no_area', 'The file is not GeoJSON, KML, KMZ or a zipped shapefile, and lists no corners.');
  const filled = rows.map(({ cells }) => cells.filter(Boolean));
  const lines = filled.slice(first).map((cells) => (cells.length === 3 ? cells.slice(1) : cells).join(', '));
  // Headings that were not understood may well put longitude first.
  const hasUnknownHeader = (filled[first - 1]?.length ?? 0) > 1 && filled[first - 1]?.length === filled[first]?.length;
  if (hasUnknownHeader && !/[NS]/i.test(lines[0] ?? '')) throw missingColumns();
  return readPastedArea(lines.join('\n'));
}

function missingColumns(): SkylightError {
  return badInput('bad_table', 'The table needs columns headed "latitude" and "longitude".');
}

function atRow<Value>(row: CornerRow, read: (row: CornerRow) => Value): Value {
  return located(`Row ${row.number}`, () => read(row));
}

function located<Value>(where: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SkylightError)) throw error;
    throw new SkylightError({ ...error.failure, message: `${where}: ${error.message}` });
  }
}
