import { notice } from '../../core/answer.ts';
import { answerText } from '../../core/answer-text.ts';
import { digest } from '../../core/digest.ts';
import { saveFile } from '../../core/files.ts';
import { conversationOf } from '../../core/request.ts';
import { type Coverage, coverageSchema } from '../../skylight/frames/figures.ts';
import type { Outcome } from '../../skylight/result.ts';
import { DAY_MS, toIso } from '../../skylight/time/units.ts';
import { positionDetailsSchema, positionSchema } from '../../skylight/vessels/figures.ts';
import { standingOf } from '../answer/standing.ts';
import { TABLE_ROWS } from '../answer/table.ts';
import type { NamedArea } from '../channels/channel.ts';
import { type Kind, typeFlags } from '../commands/search-grammar.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { type Brief, composeBrief, type Owner } from './compose.ts';
import { changeLedger, type Dispatch, emptyLedger, loadLedger, whileReserved } from './ledger.ts';
import { keepNews, newsOf } from './news.ts';
import type { Sighting } from './sections.ts';
import { type FreshEvent, type Plan, survey } from './survey.ts';
import { readResult } from './verify.ts';
import { loadWatchList, type Watched } from './watch-list.ts';

export interface BriefOrder {
  area: NamedArea;
  kinds: Kind[];
  /** Only a brief for the whole `conversation` counts as told. A `guest` gets neither its history nor its watch list. */
  reader: 'conversation' | 'member' | 'guest';
  /** For a digest. */
  dueAt?: number;
  owner?: Owner;
  weekly?: boolean;
}

/** What to post, and what its receipt will confirm. */
export interface Draft {
  response: Response;
  told?: Dispatch['told'];
}

async function sightingsOf(turn: Turn, watched: Watched[], outcome: Outcome | undefined): Promise<Sighting[]> {
  const result = await readResult(turn, outcome, positionSchema);
  const positions = new Map(result?.records.map((position) => [position.mmsi, position]));
  const missing = positionDetailsSchema.safeParse(result?.details).data?.notFound ?? [];
  return watched.map((each) => ({
    ...each,
    found: positions.get(each.mmsi) ?? (missing.includes(each.mmsi) ? 'missing' : 'unchecked'),
  }));
}

/** A detection by a sensor that has no image on record shows that the record of images is not whole. */
function coverageOf(outcome: Outcome | undefined, events: FreshEvent[], from: number): Coverage {
  const listed = outcome?.type === 'result' ? coverageSchema.safeParse(outcome.summary.figures).data : undefined;
  const sensors = listed?.sensors ?? [];
  const isUnlisted = ({ sensor, time }: FreshEvent): boolean =>
    sensor !== undefined && Date.parse(time) >= from && !sensors.some((each) => each.sensor === sensor);
  return listed && !events.some(isUnlisted) ? listed : { status: 'unknown', sensors };
}

/** Runs the brief's commands in the turn's sandbox, and writes it. No model is involved. */
export async function makeBrief(turn: Turn, order: BriefOrder): Promise<Draft> {
  const { area, kinds, reader, owner } = order;
  const { services, request, workbench, language } = turn;
  const { backbone } = services;
  const now = turn.now.getTime();
  const ledger = digest(conversationOf(request.address), ...area.flags.toSorted());
  const withLedger: Plan['withLedger'] = async (change) => {
    if (reader === 'conversation') return changeLedger(backbone, ledger, change);
    return change(reader === 'member' ? await loadLedger(backbone, ledger) : emptyLedger());
  };
  const opened = order.dueAt ?? now;
  const firstMark = { opened, floor: opened - DAY_MS };
  const plan: Plan = { flags: area.flags, kinds, markPrefix: '', firstMark, withLedger, divide: (all) => [all] };
  const { since, horizon, found } = await survey(turn, plan);

  // Images are published hours late, so those of a shorter window would fall between two briefs.
  const coverageFrom = Math.max(horizon, Math.min(since, now - DAY_MS));
  const watched = reader === 'guest' ? [] : await loadWatchList(backbone, request.address);
  const mmsis = watched.map(({ mmsi }) => mmsi);
  const positions = ['vessels', 'positions', '--mmsi', mmsis.join(), '--identify', String(mmsis.length)];
  const weeks = ['events', 'aggregate', ...area.flags, ...typeFlags(kinds), '--when', '7d', '--compare'];
  const further = [
    ['frames', 'coverage', ...area.flags, '--from', toIso(coverageFrom)],
    ...(mmsis.length > 0 ? [positions] : []),
    ...(order.weekly ? [weeks] : []),
  ];
  // Each would only wait out its own timeouts, and hold up the digests behind this one.
  const isOutOfReach = 'failure' in found && found.failure.code === 'unreachable';
  const [frames, sighted] = isOutOfReach
    ? []
    : await whileReserved(backbone, ledger, request.id, workbench.run(further));
  const week = standingOf(workbench.runs).results.find(({ summary }) => summary.command === 'events aggregate');
  const coverage = coverageOf(frames, 'failure' in found ? [] : found.fresh, coverageFrom);
  const framing = { kinds, since, watched: mmsis, coverage, appUrl: services.settings.SKYLIGHT_APP_URL };
  const brief: Brief = {
    ...{ area: area.name, since, horizon, owner, coverage, coverageFrom },
    found: 'failure' in found ? found : { ...found, news: newsOf(found, framing) },
    sightings:
      reader === 'guest' ? undefined : await sightingsOf(turn, watched, mmsis.length > 0 ? sighted : undefined),
    week: order.weekly ? (week ?? 'failed') : undefined,
  };

  const changes = 'failure' in brief.found ? undefined : brief.found;
  const { map = { results: [] }, files = [] } = changes ? await keepNews(turn, changes.news) : {};
  if (Math.max(changes?.corrections.length ?? 0, watched.length) > TABLE_ROWS) {
    const whole = Buffer.from(answerText({ blocks: composeBrief(brief, Infinity, turn) }));
    files.push(await saveFile(backbone.store, turn.user, { name: 'brief.txt', mediaType: 'text/plain' }, whole));
  }
  const [tidings] = changes?.posts ?? [];
  return {
    response: { answer: { ...notice(language), blocks: composeBrief(brief, TABLE_ROWS, turn) }, map, files },
    told: tidings && { ledger, tidings },
  };
}
