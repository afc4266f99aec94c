import { badInput, SkylightError } from '../errors.ts';
import type { Host } from '../host.ts';
import { type Aoi, aoiBoundary, listAois, tryAois, unsearchedAoiNotes } from './aois.ts';
import { callBoundaries, MAX_NAME_LENGTH } from './boundaries.ts';
import { createGazetteer, type NameMatch } from './gazetteer.ts';
import type { Boundary, Named } from './region.ts';

const MAX_CANDIDATES = 10;
const BEST_FIRST: NameMatch['verdict'][] = ['clear', 'ambiguous', 'typo', 'unknown'];

type Caller = Pick<Host, 'call' | 'signal'>;

export interface Search extends NameMatch<Named | Aoi> {
  stored: number;
  /** Why the account's AOIs could not be searched. */
  aoiError?: SkylightError;
}

/** Searches the store, then the account's AOIs: always, or only when the store has no clear match. */
export async function searchNames(name: string, host: Caller, aois: 'always' | 'if-unclear'): Promise<Search> {
  if (name.length > MAX_NAME_LENGTH)
    throw badInput('unknown_area', `A name has at most ${MAX_NAME_LENGTH} characters.`);
  const inStore = await callBoundaries(host, 'search', { name, listAll: aois === 'always' });
  if (inStore.verdict === 'clear' && aois === 'if-unclear') return inStore;
  const { aois: own, error: aoiError } = await tryAois(host);
  const inAccount = createGazetteer(own)(name);
  const lead = BEST_FIRST.indexOf(inAccount.verdict) - BEST_FIRST.indexOf(inStore.verdict);
  const [best, other] = lead < 0 ? [inAccount, inStore] : [inStore, inAccount];
  const similar = [...inAccount.similar, ...inStore.similar];
  const match: NameMatch =
    lead === 0 && (best.verdict === 'typo' || best.verdict === 'ambiguous')
      ? { verdict: 'ambiguous', chosen: [...best.chosen, ...other.chosen], similar }
      : { verdict: best.verdict, chosen: best.chosen, similar: [...other.chosen, ...similar] };
  return { ...match, stored: inStore.stored, aoiError };
}

/** The boundaries that a name or id means, and the zones beside them. Fails with `unknown_area` or `ambiguous_area`. */
export async function lookUpRegion(
  name: string,
  host: Caller,
): Promise<Pick<Search, 'aoiError'> & { boundaries: Boundary[]; similar: Named[] }> {
  const search = await searchNames(name, host, 'if-unclear');
  const { verdict, chosen, similar, aoiError, stored } = search;
  if (verdict === 'ambiguous' || verdict === 'unknown') {
    const hints = [
      stored === 0 && 'No boundaries are loaded: run "skylight regions sync" or "skylight regions import FILE".',
      ...unsearchedAoiNotes(aoiError).map(({ message }) => message),
    ];
    throw unresolved(name, search, hints);
  }
  const boundaries = await Promise.all(
    chosen.map((place) => ('geometry' in place ? aoiBoundary(place) : callBoundaries(host, 'get', { id: place.id }))),
  );
  return { boundaries, similar: similar.filter(({ kind }) => kind !== 'aoi'), aoiError };
}

/** Skylight answers for the whole world when it does not know an AOI id, so the id is checked here. */
export async function lookUpAoi(idOrName: string, host: Caller): Promise<Boundary> {
  const aois = await listAois(host);
  const { verdict, chosen } = createGazetteer(aois)(idOrName.slice(0, MAX_NAME_LENGTH));
  if (verdict === 'clear' && chosen[0]) return aoiBoundary(chosen[0]);
  throw unresolved(idOrName, { verdict, chosen, similar: aois }, ['--aoi takes an AOI of your own Skylight account.']);
}

function unresolved(name: string, match: NameMatch, hints: (string | false | undefined)[]): SkylightError {
  const isAmbiguous = match.verdict === 'ambiguous';
  const places = (isAmbiguous ? match.chosen : match.similar).slice(0, MAX_CANDIDATES);
  // The message may be shown to others, so an AOI is named only among the candidates, which callers can keep private.
  const offers = places.filter(({ kind }) => kind !== 'aoi').map((place) => `${labelOf(place)} (${place.id})`);
  const sentences = [
    isAmbiguous ? `"${name}" could mean more than one area.` : `No area is known as "${name}".`,
    offers.length > 0 && `Did you mean ${offers.join(', or ')}?`,
    ...hints,
  ];
  return new SkylightError({
    kind: 'bad_input',
    code: isAmbiguous ? 'ambiguous_area' : 'unknown_area',
    message: sentences.filter(Boolean).join(' '),
    input: name,
    candidates: places.map((place) => ({ id: place.id, name: labelOf(place) })),
  });
}

function labelOf({ name, country }: Named): string {
  return country ? `${name}, ${country}` : name;
}
