import * as z from 'zod';
import { digest } from '../../core/digest.ts';
import { isAccountBound } from '../../skylight/events/api-types.ts';
import { lookupSchema } from '../../skylight/events/figures.ts';
import { eventRecordSchema } from '../../skylight/events/record.ts';
import { tryAois } from '../../skylight/regions/aois.ts';
import { type Outcome, type ResultFile, resultFileSchema } from '../../skylight/result.ts';
import type { Turn } from '../sessions/turn.ts';
import type { Entry, Verdict } from './compare.ts';

/** Keeps a command's arguments, and a turn's commands, within what a sandbox may report. */
const IDS_PER_COMMAND = 500;
const MAX_COMMANDS = 20;

/** The whole result behind an outcome, if it has one. */
export async function readResult<Item>(
  { workbench }: Turn,
  outcome: Outcome | undefined,
  record: z.ZodType<Item>,
): Promise<(Omit<ResultFile, 'records'> & { records: Item[] }) | undefined> {
  if (outcome?.type !== 'result') return undefined;
  const text = new TextDecoder().decode(await workbench.read(outcome.summary.file));
  return resultFileSchema.extend({ records: z.array(record) }).parse(JSON.parse(text));
}

/**
 * Looks up, by id and with no filter, the entries that a search no longer shows. Absence counts as withdrawal only under
 * an account that has seen the event. A person can sign in to another account, so an AOI's event also needs its AOI.
 */
export async function verify(turn: Turn, missing: readonly Entry[]): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  if (missing.length === 0) return verdicts;
  const ids = missing.map(({ id, time }) => `${id}@${time}`);
  const commands = Array.from({ length: Math.min(MAX_COMMANDS, Math.ceil(ids.length / IDS_PER_COMMAND)) }, (_, at) => [
    ...['events', 'get'],
    ...ids.slice(at * IDS_PER_COMMAND, (at + 1) * IDS_PER_COMMAND),
  ]);
  const outcomes = await turn.workbench.run(commands);
  const own = missing.some(({ type }) => isAccountBound(type)) ? await tryAois(turn.workbench) : { aois: [] };
  const entries = new Map(missing.map((entry) => [entry.id, entry]));
  const viewer = digest(turn.user);

  function verdictOnAbsence({ type, aoi, seenBy }: Entry): Verdict | undefined {
    if (isAccountBound(type) && own.error) return undefined;
    const isSameAccount = seenBy.includes(viewer) && (!isAccountBound(type) || own.aois.some(({ id }) => id === aoi));
    return isSameAccount ? 'withdrawn' : 'unconfirmed';
  }

  for (const outcome of outcomes) {
    const result = await readResult(turn, outcome, eventRecordSchema);
    const found = new Map(result?.records.map((event) => [event.id, event]));
    for (const { id, status, currentId = id } of z.array(lookupSchema).parse(result?.details?.lookups ?? [])) {
      const entry = entries.get(id);
      const verdict = entry && status === 'not_found' ? verdictOnAbsence(entry) : found.get(currentId);
      if (verdict) verdicts.set(id, verdict);
    }
  }
  return verdicts;
}
