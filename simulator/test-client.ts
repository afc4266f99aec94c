import { EVENT_DETAIL_TYPES } from './records.ts';
import type { Simulator } from './server.ts';

const POINT = '{ lat lon }';
const VESSEL = '{ mmsi trackId name imo countryCode category }';
const IMAGE = 'detectionType frameIds estimatedLength';

const SEARCHES = {
  searchEventsV2: [
    'SearchEventsV2Input',
    `eventId eventType createdAt updatedAt start { time point ${POINT} } end { time point ${POINT} }
     vessels { vessel0 ${VESSEL} vessel1 ${VESSEL} } aoiFeatureConfiguration { aoiId }
     eventDetails { ... on ImageryMetadataEventDetails { ${IMAGE} } ... on ViirsEventDetails { ${IMAGE} }
       ... on FishingEventDetails { fishingScore } ... on SpeedRangeEventDetails { averageSpeed distance durationSec } }`,
  ],
  searchAOIs: ['SearchAOIsInput', 'id geometry { type coordinates } properties { name areaKm2 }'],
  searchSatelliteFramesV2: [
    'SearchSatelliteFramesV2Input',
    'frameId eventType collectedAt geometry { type coordinates } numDetections { totalCount correlatedCount }',
  ],
  searchTrackSubpaths: [
    'SearchTrackSubpathsInput',
    `trackId mmsi meanSog startTime endTime startLocation ${POINT} endLocation ${POINT} activityClassification`,
  ],
  searchLastKnownPositions: [
    'SearchLastKnownPositionsInput',
    `trackId mmsi location ${POINT} speedOverGround heading sentAt ageOfPositionSeconds`,
  ],
} as const;

const ALL_TYPES = { inc: Object.keys(EVENT_DETAIL_TYPES) };

/** The simulator's own tests speak to it through this, as the holder of one token. */
export function testClient({ url, accounts }: Simulator, token = accounts[0]?.token) {
  const post = (query: string, variables?: object): Promise<Response> =>
    fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body: JSON.stringify({ query, variables }),
    });
  const ask = async (query: string, variables?: object) => {
    const response = await post(query, variables);
    return { status: response.status, ...((await response.json()) as object) };
  };
  /** Resolves to `{status, errors, records, meta}`. */
  const search = async (operation: keyof typeof SEARCHES, input: object) => {
    const [type, fields] = SEARCHES[operation];
    const query = `query($input: ${type}!) { ${operation}(input: $input) { records { ${fields} } meta { total snapshotId } } }`;
    const { data, ...rest }: { status: number; data?: Record<string, object> } = await ask(query, { input });
    return { ...rest, ...data?.[operation] };
  };
  const events = (input: object = {}) => search('searchEventsV2', { eventType: ALL_TYPES, limit: 10_000, ...input });
  return { post, ask, search, events };
}
