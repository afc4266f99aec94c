import type { Feature, FeatureCollection, MultiPolygon } from 'geojson';

interface ZoneProperties {
  mrgid: number;
  geoname: string;
  pol_type: string;
  territory: string;
  iso_ter1: string;
  iso_sov1: string;
  sovereign1: string;
}

type Names = [mrgid: number, geoname: string, territory: string, iso: string, sovereign: string];

/** Each outline is `lon,lat` pairs, anticlockwise and not yet closed. */
function zone(
  [mrgid, geoname, territory, iso, sovereign1]: Names,
  ...outlines: string[]
): Feature<MultiPolygon, ZoneProperties> {
  const coordinates = outlines.map((outline) => {
    const corners = outline.split(/\s+/).map((corner) => corner.split(',').map(Number));
    return [[...corners, ...corners.slice(0, 1)]];
  });
  return {
    type: 'Feature',
    properties: { mrgid, geoname, pol_type: '200NM', territory, iso_ter1: iso, iso_sov1: iso, sovereign1 },
    geometry: { type: 'MultiPolygon', coordinates },
  };
}

/**
 * Rough sketches for the demo, drawn by a model from general knowledge. They are out by tens of miles, take in
 * islands, and are no statement of any boundary. Only the names and numbers are Marine Regions'.
 */
export const demoZones: FeatureCollection<MultiPolygon, ZoneProperties> = {
  type: 'FeatureCollection',
  features: [
    zone(
      [8423, 'Panamanian Exclusive Economic Zone', 'Panama', 'PAN', 'Panama'],
      `-82.9,8 -84.3,5 -79.9,5 -79,6.3 -77.9,7.2 -78.4,8.1 -78.4,8.5 -79.1,9 -79.6,8.9 -80.4,8.2 -80,7.5 -80.5,7.25
       -80.9,7.2 -81.1,7.7 -81.5,7.7 -81.8,8.2 -82.7,8.3`,
      `-82.55,9.55 -82.2,9 -81.3,8.8 -80.1,9.2 -79.6,9.6 -79,9.55 -78,9.2 -77.35,8.7 -77.2,9.5 -77.4,12.4 -78.9,12.4
       -80,11 -81.25,11`,
    ),
    zone(
      [8403, 'Ecuadorian Exclusive Economic Zone (Galapagos)', 'Galapagos', 'ECU', 'Ecuador'],
      `-95,-0.4 -94.6,-2.4 -93.3,-3.9 -91.5,-4.6 -89.5,-4.75 -87.5,-3.9 -86.3,-2.5 -85.9,-0.8 -86.4,1 -87.2,2.1
       -89,2.9 -90.3,4.5 -92,5 -93.8,4.5 -95,3.2 -95.3,1.5`,
    ),
    zone(
      [8431, 'Ecuadorian Exclusive Economic Zone', 'Ecuador', 'ECU', 'Ecuador'],
      `-84.2,-3.4 -80.3,-3.4 -79.8,-2.7 -80.3,-2.7 -80.95,-2.2 -80.75,-1.8 -80.9,-1.05 -80.4,-0.5 -80.05,0.1
       -80.05,0.8 -78.85,1.45 -83.5,1.45 -84.2,0.2 -84.4,-1.6`,
    ),
    zone(
      [8400, 'Ghanaian Exclusive Economic Zone', 'Ghana', 'GHA', 'Ghana'],
      '-3.1,5.1 -3.8,1.8 -2.1,1.4 -0.3,1.8 1,2.4 2.2,2.7 1.2,6.1 0.9,5.8 0.3,5.75 -0.8,5.2 -1.6,5 -2.1,4.75',
    ),
    zone(
      [8325, 'Fijian Exclusive Economic Zone', 'Fiji', 'FJI', 'Fiji'],
      `180,-24.2 180,-13.2 179.4,-11.7 176.8,-9.8 174.6,-10.1 173.6,-12.4 174.3,-15 173.5,-17.7 172.8,-20.1
       173.8,-22.7 174.3,-25 177,-24.1 178,-22.9`,
      '-180,-24.2 -178.3,-24.2 -177.3,-21 -176.4,-18.3 -176.8,-16.2 -178.3,-15.7 -179.3,-14.8 -180,-13.2',
    ),
    zone(
      [8492, 'Indonesian Exclusive Economic Zone', 'Indonesia', 'IDN', 'Indonesia'],
      `92.1,4.6 93,1.2 95.7,-2.3 98.5,-6.6 101.5,-8.7 105,-9 108,-10.9 114,-12 119,-13.4 122.5,-12 124.8,-11.2
       125.1,-9.5 125,-8.4 127.4,-8.1 128.2,-9.9 131,-9.6 133.5,-9.4 135.5,-9.9 139.2,-10.8 141,-9.3 141,1.2 138,2.6
       135,3.3 132.3,2 130.3,3.6 129.5,5.5 127,6.3 125.3,5 122,3.6 119.5,3.7 117.7,4.15 115.8,4.2 114.6,1.5 110.5,0.9
       109.6,2.1 109.9,4.7 109.6,6.3 109.2,7.2 106.3,6.3 105.1,4.6 104.7,1.4 103.5,1.15 101.2,2.7 98.2,5.7 95.5,7.6
       94.2,6.1`,
    ),
  ],
};
