import { kml } from '@tmcw/togeojson';
import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { badInput } from '../errors.ts';
import { decodeText } from '../tables/text.ts';

/** An XML tree takes many times its file's size in memory. */
const MAX_BYTES = 100 * 2 ** 20;
/** ArcGIS and others use these prefixes without declaring them. */
const XMLNS = {
  xsi: 'http://www.w3.org/2001/XMLSchema-instance',
  gx: 'http://www.google.com/kml/ext/2.2',
  atom: 'http://www.w3.org/2005/Atom',
};

/** The placemarks as GeoJSON features. */
export function readKml(bytes: Uint8Array): unknown[] {
  if (bytes.length > MAX_BYTES) throw badInput('too_large', 'A KML file may be at most 100 MB. Save it as GeoJSON.');
  const parser = new DOMParser({ onError: onErrorStopParsing, xmlns: XMLNS });
  const document = parser.parseFromString(decodeText(bytes).trim(), 'text/xml');
  // The list is copied because a live one is rebuilt after every change to the document.
  for (const node of [...document.getElementsByTagName('coordinates')]) {
    // Google Earth allows spaces beside the commas. The converter would drop such corners, and bad ones, in silence.
    const tuples = (node.textContent ?? '').replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').trim();
    const bad = tuples.split(' ').find((tuple) => tuple && !/^[-+\d.e]+,[-+\d.e]+(?:,[-+\d.e]*)?$/i.test(tuple));
    if (bad)
      throw badInput('bad_geometry', `"${bad.slice(0, 60)}" on line ${node.lineNumber} is not longitude,latitude.`);
    node.textContent = tuples;
  }
  return kml(document).features.filter(({ properties }) => properties?.['@geometry-type'] !== 'groundoverlay');
}
