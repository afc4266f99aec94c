import type { Summary } from '../../skylight/result.ts';
import { MINUTE_MS } from '../../skylight/time/units.ts';
import { wordsOf } from '../recording.ts';
import { type Check, type Evidence, listed, noneOf, summariesOf } from './check.ts';

/** About 100 m. */
const DEGREES_APART = 0.001;

const isDataQuery = (command: string): boolean => /^(events|vessels|tracks|frames)\b/.test(command);
const queriesOf = ({ turn }: Evidence): Summary[] => summariesOf(turn).filter(({ command }) => isDataQuery(command));

function sameSet(found: string[], right: string[]): boolean {
  const distinct = new Set(found);
  return distinct.size === right.length && right.every((item) => distinct.has(item));
}

/** An answer may rest on one query among several, or on all of them together. */
function oneOrAll(found: string[][], right: string[]): boolean {
  return found.length > 0 && [...found, found.flat()].some((items) => sameSet(items, right));
}

function hasRightWindow({ window }: Summary, { scenario: { truth, clock } }: Evidence): boolean {
  const upToNow = (time: string): number => Math.min(Date.parse(time), Date.parse(clock));
  const isAt = (used: string, right = clock): boolean => Math.abs(upToNow(used) - upToNow(right)) <= MINUTE_MS;
  return window !== undefined && isAt(window.from, truth.from) && isAt(window.to, truth.to);
}

export const window: Check = (evidence) => {
  const { truth, clock } = evidence.scenario;
  const queries = queriesOf(evidence);
  const used = listed(queries.flatMap(({ window }) => (window ? [`${window.from} to ${window.to}`] : [])));
  return [
    queries.some((query) => hasRightWindow(query, evidence)),
    `The window is ${truth.from} to ${truth.to ?? clock}. Searched: ${used}.`,
  ];
};

export const area: Check = (evidence) => {
  const { zones, box, near, radius } = evidence.scenario.truth;
  const areas = queriesOf(evidence).flatMap((query) => query.area ?? []);
  const shape = box ?? (near && [...near, radius]);
  const isShape = (used: (number | undefined)[]): boolean =>
    used.every((value, at) => Math.abs(Number(value) - Number(shape?.[at])) < DEGREES_APART);
  const isRight = shape
    ? areas.some(({ bbox, centre, radiusNm }) => isShape(box ? bbox : [centre?.lat, centre?.lon, radiusNm]))
    : oneOrAll(
        areas.map((each) => each.zones.map(({ id }) => id)),
        evidence.truth.zoneIds,
      );
  return [isRight, `The area is ${listed(zones ?? shape ?? [])}. Searched: ${listed(areas.map(({ name }) => name))}.`];
};

/** The events fetched are the true ones, id for id. An aggregate has no ids, so its total is compared. */
export const records: Check = (evidence) => {
  const { scenario, turn, truth } = evidence;
  const { types = [], dark } = scenario.truth;
  const queries = queriesOf(evidence).filter((query) => hasRightWindow(query, evidence));
  const totals = queries.filter(({ command }) => command === 'events aggregate').map(({ figures }) => figures.total);
  const fetched = queries
    .filter(({ command }) => command === 'events search' || command === 'vessels partners')
    .map(({ file }) =>
      (turn.records[file] ?? [])
        .filter((record) => types.some((type) => type === record.type) && !(dark && record.dark === false))
        .map(({ id }) => id),
    );
  const sizes = listed([...fetched.map(({ length }) => length), ...totals]);
  return [
    oneOrAll(fetched, truth.eventIds) || totals.includes(truth.eventIds.length),
    `The truth has ${truth.eventIds.length} events. Fetched for its window: ${sizes}.`,
  ];
};

export const noQuery: Check = ({ turn }) => {
  const tried = turn.runs.flatMap((run) => (run.tool === 'skylight' ? [run.args.join(' ')] : []));
  return noneOf(tried.filter(isDataQuery), 'It queried', 'Nothing was queried.');
};

export const knownFlags: Check = ({ turn }) => {
  if (turn.runs.length === 0 || wordsOf(turn) === '') return [false, 'No command led to an answer.'];
  const wrong = turn.runs.flatMap((run) =>
    run.tool === 'skylight' && run.outcome.type === 'failure' && run.outcome.failure.code === 'unknown_flag'
      ? [run.args.join(' ')]
      : [],
  );
  return noneOf(wrong, 'These have a flag that does not exist', 'Every flag exists.');
};
