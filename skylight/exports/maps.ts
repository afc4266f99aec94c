import type { Ring, Vertex } from '../geo/polygons.ts';
import type { ResultFile } from '../result.ts';
import { type Geometry, type Item, itemsOf, provenanceOf, type Scalar } from './items.ts';
import { describeItem } from './radio-text.ts';

const XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>';
const NOT_ALLOWED_IN_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** Most text does not, and one test is far quicker than two replacements. */
const MAY_NEED_ESCAPING = /[^ -~]|[&<>"]/;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const KML_STYLE =
  '<Style id="s"><LineStyle><color>ff00a5ff</color><width>2</width></LineStyle><PolyStyle><color>3300a5ff</color></PolyStyle></Style>';

export function toGeoJson(result: ResultFile): string {
  const features = itemsOf(result).map(({ fields, geometry = null }) =>
    JSON.stringify({ type: 'Feature', properties: fields, geometry }),
  );
  const about = JSON.stringify(provenanceOf(result));
  return `{"type":"FeatureCollection","about":${about},"complete":${result.complete},"features":[\n${features.join(',\n')}\n]}\n`;
}

export function toKml(result: ResultFile): Uint8Array {
  // A description is shown as HTML once the XML has been read, so its text is escaped twice.
  const about = provenanceOf(result).map(escapeXml).join('<br>');
  const head = element('name', nameOf(result)) + element('description', about) + KML_STYLE;
  // Joined as bytes, because a large result's KML is longer than a string can be.
  return Buffer.concat([
    Buffer.from(`${XML_HEAD}\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${head}\n`),
    ...itemsOf(result).map((item) => Buffer.from(placemark(item))),
    Buffer.from('</Document></kml>\n'),
  ]);
}

/** Points become waypoints; lines and outlines become tracks. GPX has no place for a record without a position. */
export function toGpx(result: ResultFile, items: Item[]): string {
  const at = ([lon, lat]: Vertex) => `lat="${lat.toFixed(6)}" lon="${lon.toFixed(6).replace(/^180/, '-180')}"`;
  const labels = (item: Item, i: number) =>
    // Plotters replace a waypoint with another of the same name.
    element('name', `${i + 1} ${item.title}`) +
    element('desc', describeItem(item)) +
    (item.fields.link ? `<link href="${escapeXml(item.fields.link)}"/>` : '');
  const waypoints = items.flatMap((item, i) => {
    if (item.geometry?.type !== 'Point') return [];
    return `<wpt ${at(item.geometry.coordinates)}>${element('time', item.fields.time)}${labels(item, i)}</wpt>`;
  });
  const tracks = items.flatMap((item, i) => {
    if (!item.geometry || item.geometry.type === 'Point') return [];
    const lines = item.geometry.type === 'MultiPolygon' ? item.geometry.coordinates.flat() : item.geometry.coordinates;
    const segments = lines.map((line) => `<trkseg>${line.map((vertex) => `<trkpt ${at(vertex)}/>`).join('')}</trkseg>`);
    return `<trk>${labels(item, i)}${segments.join('')}</trk>`;
  });
  return [
    XML_HEAD,
    '<gpx version="1.1" creator="skylight" xmlns="http://www.topografix.com/GPX/1/1">',
    `<metadata>${element('name', nameOf(result))}${element('desc', provenanceOf(result).join('\n'))}</metadata>`,
    ...waypoints,
    ...tracks,
    '</gpx>\n',
  ].join('\n');
}

function nameOf({ command, area, complete }: ResultFile): string {
  return `${complete ? '' : 'INCOMPLETE: '}${command}${area ? `, ${area.name}` : ''}`;
}

function placemark(item: Item): string {
  const { title, fields, geometry } = item;
  const data = Object.entries(fields).map(
    ([key, value]) => `<Data name="${escapeXml(key)}">${element('value', value)}</Data>`,
  );
  // With a description, Google Earth no longer builds the balloon from the raw values, which it would treat as HTML.
  const balloon = [escapeXml(describeItem(item))];
  if (/^https?:/.test(String(fields.link)))
    balloon.push(`<a href="${escapeXml(String(fields.link))}">Open in Skylight</a>`);
  return [
    '<Placemark>',
    element('name', title),
    element('description', balloon.join('<br>')),
    fields.time ? `<TimeStamp>${element('when', fields.time)}</TimeStamp>` : '',
    `<styleUrl>#s</styleUrl><ExtendedData>${data.join('')}</ExtendedData>`,
    geometry ? kmlGeometry(geometry) : '',
    '</Placemark>\n',
  ].join('');
}

function kmlGeometry(geometry: Geometry): string {
  const coordinates = (vertices: Vertex[]) => `<coordinates>${vertices.join(' ')}</coordinates>`;
  if (geometry.type === 'Point') return `<Point>${coordinates([geometry.coordinates])}</Point>`;
  const boundary = (ring: Ring, i: number) => {
    const tag = i === 0 ? 'outerBoundaryIs' : 'innerBoundaryIs';
    return `<${tag}><LinearRing>${coordinates(ring)}</LinearRing></${tag}>`;
  };
  const parts =
    geometry.type === 'MultiPolygon'
      ? geometry.coordinates.map(
          (rings) => `<Polygon><tessellate>1</tessellate>${rings.map(boundary).join('')}</Polygon>`,
        )
      : geometry.coordinates.map((line) => `<LineString><tessellate>1</tessellate>${coordinates(line)}</LineString>`);
  return `<MultiGeometry>${parts.join('')}</MultiGeometry>`;
}

function element(tag: string, text: Scalar | undefined): string {
  return text === undefined ? '' : `<${tag}>${escapeXml(text)}</${tag}>`;
}

function escapeXml(text: Scalar): string {
  if (typeof text !== 'string' || !MAY_NEED_ESCAPING.test(text)) return String(text);
  return text.replace(NOT_ALLOWED_IN_XML, '').replace(/[&<>"]/g, (character) => ENTITIES[character] as string);
}
