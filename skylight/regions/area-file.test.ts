import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { failureOf, feature, square } from '../../test/support/store-host.ts';
import { boundingBox } from '../geo/polygons.ts';
import { createShape } from '../geo/shape.ts';
import { readAreaFile } from './area-file.ts';
import { nameOf } from './features.ts';

async function readArea(bytes, fileName, maxBytes = undefined) {
  const features = (await readAreaFile(bytes, fileName, maxBytes)).filter(({ polygons }) => polygons.length > 0);
  return { name: nameOf(features[0]), polygons: features.flatMap(({ polygons }) => polygons) };
}

const RING = square(-2.5, 4.25, -1.5, 5);
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])));
const kmlOf = (body) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document xsi:schemaLocation="a b"><Folder>${body}</Folder></Document></kml>`;
const placemark = (coordinates) =>
  `<Placemark><name>Área 1</name><Polygon><outerBoundaryIs><LinearRing><coordinates>\n\t${coordinates}\n</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>`;
const OVERLAY =
  '<GroundOverlay><LatLonBox><north>9</north><south>8</south><east>9</east><west>8</west></LatLonBox></GroundOverlay>';
const UTM_30N =
  'PROJCS["WGS_1984_UTM_Zone_30N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-3.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';

/** One polygon record. Outer rings are clockwise, holes the other way. */
function shp(...rings) {
  const points = rings.flat();
  const start = 152 + 4 * rings.length;
  const file = Buffer.alloc(start + 16 * points.length);
  for (const [offset, value] of [
    [0, 9994],
    [24, file.length / 2],
    [100, 1],
    [104, (file.length - 108) / 2],
  ])
    file.writeInt32BE(value, offset);
  for (const [offset, value] of [
    [28, 1000],
    [32, 5],
    [108, 5],
    [144, rings.length],
    [148, points.length],
  ])
    file.writeInt32LE(value, offset);
  for (const i of rings.keys()) file.writeInt32LE(rings.slice(0, i).flat().length, 152 + 4 * i);
  for (const [i, value] of points.flat().entries()) file.writeDoubleLE(value, start + 8 * i);
  return file;
}

/** One record with one text field, NAME, in Windows-1252. */
function dbf(name) {
  const file = Buffer.alloc(65 + 21, 0);
  file.set([3, 126, 1, 1, 1, 0, 0, 0, 65, 0, 21, 0]);
  file.write('NAME\0\0\0\0\0\0\0C\0\0\0\0\x14', 32, 'latin1');
  file.write(`\r ${name.padEnd(20)}`, 64, 'latin1');
  return file;
}

test.each(
  Object.entries({
    'GeoJSON with a byte-order mark': `\uFEFF${JSON.stringify(feature({ Name: 'Área 1' }, RING))}`,
    'GeoJSON, not closed': JSON.stringify(feature({ name: 'Área 1' }, RING.slice(1))),
    'KML with a pin and an overlay': kmlOf(
      `${placemark(RING.map((vertex) => `${vertex},0`).join(' '))}${OVERLAY}<Placemark><Point><coordinates>9,9</coordinates></Point></Placemark>`,
    ),
    'KML with spaces after commas': kmlOf(placemark(RING.map((vertex) => vertex.join(', ')).join('\n'))),
    'KML drawn as a path': kmlOf(
      `<Placemark><name>Área 1</name><LineString><coordinates>${RING.join(' ')}</coordinates></LineString></Placemark>`,
    ),
    KMZ: zip({ 'doc.kml': kmlOf(placemark(RING.join(' '))), 'files/icon.png': 'x' }),
    'a shapefile zipped on a Mac': zip({
      'a/Z.SHP': shp(RING.toReversed()),
      'a/Z.DBF': dbf('Área 1'),
      'a/Z.cpg': '1252',
      '__MACOSX/a/._Z.SHP': 'x',
    }),
    CSV: 'name,lat,lon\nA,4.25,-2.5\nB,4.25,-1.5\nC,5,-1.5\nD,5,-2.5\n',
    'CSV from Excel in Spanish':
      '\uFEFFVértices del área, 2026;;\r\n;;\r\nN°;Longitud;Latitud\r\n1;-2,5;4,25\r\n2;-1,5;4,25\r\n;;\r\n3;-1,5;5\r\n4;-2,5;5\r\nFuente: decreto;;\r\n',
    'CSV in degrees, minutes and seconds':
      'Latitude,Longitude\n"4°15\'00""N","2°30\'00""W"\n4°15\'N,1°30\'W\n5°N,1°30\'W\n5°N,2°30\'W',
    'CSV with hemispheres in the header': 'Lat (N),Long (W)\n4 15,2 30\n4 15,1 30\n5 00,1 30\n5 00,2 30',
    'CSV with a column for each part':
      'lat_deg,lat_min,N/S,lon_deg,lon_min,E/W\n4,15,N,2,30,W\n4,15,N,1,30,W\n5,0,N,1,30,W\n5,0,N,2,30,W',
    'CSV with one column of positions':
      'Point;Position\nA;0415N 00230W\nB;0415N 00130W\nC;0500N 00130W\nD;0500N 00230W',
    'CSV with no header': 'Patrol sector\n4,25;-2,5\n4,25;-1,5\n5;-1,5\n5;-2,5',
    'CSV with no header, from a whole degree': '5;-2,5\n4,25;-2,5\n4,25;-1,5\n5;-1,5',
    'CSV with a sector after the longitude': 'lat,lon,sector\n4.25,-2.5,Área 1\n4.25,-1.5,\n5,-1.5,\n5,-2.5,',
    'CSV with units and exponents': 'lat,lon\ndegrees,degrees\n4.25e+00,-2.5\n4.25,-1.5\n5,-1.5E+00\n5,-2.5',
    'CSV from QGIS': 'X,Y,vertex_index\n-2.5,4.25,0\n-1.5,4.25,1\n-1.5,5,2\n-2.5,5,3\n-2.5,4.25,4',
    'CSV from QGIS with WKT': `WKT,name\n"MULTIPOLYGON (((${RING.map((vertex) => vertex.join(' ')).join(', ')})))",Área 1`,
  }),
)('reads %s', async (label, content) => {
  const { name, polygons } = await readArea(Buffer.from(content), 'upload');
  expect([name, boundingBox(polygons), polygons.flat(2).length]).toEqual([
    /^CSV(?!.*(?:WKT|sector))/.test(label) ? undefined : 'Área 1',
    [-2.5, 4.25, -1.5, 5],
    5,
  ]);
});

test('a projected shapefile is brought to degrees, and refused without its .prj', async () => {
  const projected = shp(square(500_000, 0, 600_000, 110_530).toReversed());
  const [west, south, , north] = boundingBox(
    (await readArea(zip({ 'a.shp': projected, 'a.prj': UTM_30N }), 'a.zip')).polygons,
  );
  expect([west, south, north]).toEqual([expect.closeTo(-3, 5), expect.closeTo(0, 5), expect.closeTo(1, 4)]);
  expect((await failureOf(() => readArea(zip({ 'a.shp': projected }), 'a.zip'))).message).toMatch(/not degrees/);
});

test("a shapefile's hole stays with the ring around it, not with a neighbour whose box holds it", async () => {
  const hook = [
    [0, 0],
    [0, 9],
    [9, 9],
    [9, 8],
    [1, 8],
    [1, 0],
    [0, 0],
  ];
  const file = shp(hook, square(2, -5, 20, 7).toReversed(), square(4, 4, 5, 5));
  const { contains } = createShape((await readArea(zip({ 'a.shp': file }), 'a.zip')).polygons);
  expect([4.5, 3, 0.5].map((lon) => contains({ lat: 4.5, lon }))).toEqual([false, true, true]);
});

test('a table may hold several areas, with merged cells', async () => {
  const features = await readAreaFile(
    Buffer.from('Zone,Lat,Lon\nNorth,5,0\n,6,0\n,6,1\nSouth,1,0\n,2,0\n,2,1'),
    'zones.csv',
  );
  expect(features.map(({ properties, polygons }) => [properties.name, boundingBox(polygons)])).toEqual([
    ['North', [0, 5, 1, 6]],
    ['South', [0, 1, 1, 2]],
  ]);
});

test.each([
  ['lat,lon\n4,1\n5,l\n5,2', /^Row 3: "l" is not a longitude/],
  ['lat,lon\n4,1\n5,\n5,2\n4,2', /^Row 3: "" is not a longitude/],
  ['lat,lon\n4,25,1,5\n5,1\n5,2', /^Row 2: .*decimal commas/],
  ['lat,lon\n174.8,-41.2\n5,1\n5,2', /^Row 2: .*swapped/],
  ['lat,lon\n4,(1)\n5,(1)\n5,(2)', /^Row 2: "\(1\)" is not a longitude/],
  ['#N/A,1.5\n4,1\n5,1\n5,2', /is not a position/],
  ['Este,Norte\n1,4\n1,5\n2,5', /needs columns headed/],
  ['zone,lat,lon\nA,4,1\nA,5,1\nA,5,2\nB,5,2', /^"B", from row 5: .*at least 3/],
  ['Dear colleague', /lists no corners/],
  ['', /lists no corners/],
  ['{"type":"Polygon","coordinates":[[[0,0],[1,', /not valid GeoJSON/],
  [JSON.stringify({ ...feature({}), crs: { properties: { name: 'urn:ogc:def:crs:EPSG::3857' } } }), /EPSG::3857/],
  [kmlOf(placemark('0,0 1,0 1,x 0,1 0,0')), /"1,x" on line 2/],
  [kmlOf(placemark(RING.join(' '))).slice(0, -40), /damaged/],
  [zip({ 'a.shp': shp(RING).subarray(0, 200) }), /cut short|damaged/],
  [zip({ 'xl/workbook.xml': '' }), /Excel workbook/],
  [zip({ 'a.kml': Buffer.alloc(2 ** 21) }), /at most 1 MB/],
])('refuses bad file %#', async (content, message) => {
  expect(await failureOf(() => readArea(Buffer.from(content), 'file', 2 ** 20))).toMatchObject({
    kind: 'bad_input',
    message: expect.stringMatching(message),
  });
});
