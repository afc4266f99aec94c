import * as z from 'zod';

const text = z.string().max(1000);
const keyword = z.strictObject({ eq: text, inc: z.array(text).max(1000) }).partial();
const date = z.strictObject({ gte: text, lt: text }).partial();
const corner = z.tuple([z.number().min(-180).max(180), z.number().min(-90).max(90)]);
const rectangle = z.strictObject({ type: z.literal('Polygon'), coordinates: z.tuple([z.array(corner).length(5)]) });
const order = (...fields: [string, ...string[]]) => ({
  limit: z.int().min(1).max(2000),
  sortBy: z.enum(fields),
  sortDirection: z.enum(['asc', 'desc']),
});
const offset = z.int().min(0);

const POINT = '{ lat lon }';
const VESSEL = '{ mmsi imo name displayName countryCode category class length }';
const DETECTION = `imageUrl dataSource detectionType estimatedLength estimatedSpeedKts estimatedVesselCategory
  frameIds heading`;

function withInput<Shape extends z.ZodRawShape>(field: string, type: string, shape: Shape, selection: string) {
  return {
    query: `query ${field}($input: ${type}!) { ${field}(input: $input) { ${selection} } }`.replace(/\s+/g, ' '),
    variables: z.strictObject({ input: z.strictObject(shape).partial() }),
  };
}

/** All that can be asked of Skylight with a user's token. Each is read-only and named after its GraphQL field. */
export const QUERIES = {
  searchEventsV2: withInput(
    'searchEventsV2',
    'SearchEventsV2Input',
    {
      eventType: keyword,
      eventId: keyword,
      startTime: date,
      updated: date,
      intersectsGeometry: rectangle,
      vesselMain: z.strictObject({ mmsi: keyword }),
      offset,
      ...order('updated'),
    },
    `meta { total } records {
      eventId eventType createdAt updatedAt start { time point ${POINT} } end { time point ${POINT} }
      vessels { vessel0 ${VESSEL} vessel1 ${VESSEL} } aoiFeatureConfiguration { aoiId aoiName }
      eventDetails {
        ... on FishingEventDetails { fishingScore }
        ... on DarkRendezvousEventDetails { osrScore fishingScore }
        ... on AoiVisitEventDetails { entrySpeed entryHeading endHeading }
        ... on SpeedRangeEventDetails { averageSpeed distance durationSec }
        ... on ImageryMetadataEventDetails { ${DETECTION} score distanceToCoastM }
        ... on ViirsEventDetails { ${DETECTION} radianceNw }
      }
    }`,
  ),
  searchAOIs: withInput(
    'searchAOIs',
    'SearchAOIsInput',
    { intersectsGeometry: rectangle, offset, ...order('name') },
    `meta { total } records {
      id status createdAt updatedAt geometry { type coordinates } properties { aoiId name description aoiType areaKm2 }
    }`,
  ),
  searchSatelliteFramesV2: withInput(
    'searchSatelliteFramesV2',
    'SearchSatelliteFramesV2Input',
    {
      eventType: keyword,
      collectedAt: date,
      intersectsGeometry: rectangle,
      status: keyword,
      offset,
      ...order('collectedAt'),
    },
    `meta { total } records {
      frameId collectedAt eventType status geometry { type coordinates }
      numDetections { totalCount correlatedCount uncorrelatedCount }
    }`,
  ),
  searchTrackSubpaths: withInput(
    'searchTrackSubpaths',
    'SearchTrackSubpathsInput',
    { mmsi: keyword, startTime: date, ...order('start_time') },
    `meta { total } records {
      subpathId trackId mmsi meanSog cog numPositions startTime endTime activityClassification
      startLocation ${POINT} endLocation ${POINT} pathGeometry { type coordinates geometries { type coordinates } }
    }`,
  ),
  searchLastKnownPositions: withInput(
    'searchLastKnownPositions',
    'SearchLastKnownPositionsInput',
    { intersectsGeometry: rectangle, offset, ...order('sentAt') },
    `meta { total } records { trackId mmsi location ${POINT} speedOverGround courseOverGround heading sentAt }`,
  ),
  getVesselHistory: withInput(
    'getVesselHistory',
    'GetVesselHistoryInput',
    { mmsi: keyword },
    `records { mmsi history { source entries {
      imo callSign vesselName vesselType flag lengthMeters effectiveFrom effectiveTo isMostRecent
    } } }`,
  ),
  vessel: {
    query: 'query vessel($mmsi: Int) { vessel(mmsi: $mmsi) { mmsi imo name call_sign flag_code vessel_type length } }',
    variables: z.strictObject({ mmsi: z.int().min(0).max(999_999_999) }),
  },
};
