import { type Stated, workOut } from './arithmetic.ts';
import { type Fact, GENERAL, type Ledger } from './ledger.ts';
import { namesFor } from './lexicon.ts';
import { type Figure, scaled } from './read-figures.ts';
import type { Time } from './read-times.ts';
import { isVessel, type Setting, within } from './setting.ts';
import { inOrder, type Place } from './sheet.ts';
import { firstThat } from './sorted.ts';
import { figureTracer, isCount } from './trace-figure.ts';
import { timeTracer } from './trace-time.ts';

const ROUND = /^(?:\d*[05]|[237]|12|14|24|48|72)(?![\d.,])|^[a-z]/;
const FEW = 4;
const HANDFUL = 5;
const MOST_TOTALS = 16;

/** The times and figures that are neither in the evidence nor follow from those that are. */
export function* untracedMeasures(
  figures: Figure[],
  times: Time[],
  settingAt: (place: Place) => Setting,
  ledger: Ledger,
  prose: Pick<Stated, 'sheet' | 'subjects'>,
): Generator<['time' | 'figure', string]> {
  const isOffset = ({ readings: [stamp] }: Time) => stamp && Object.keys(stamp).join() === 'zone';
  const traceTime = timeTracer(
    ledger,
    times.filter(isOffset).map(({ readings }) => Number(readings[0]?.zone)),
  );
  const traceFigure = figureTracer(ledger.facts);
  const stated: Stated = {
    ...prose,
    figures: [],
    times: [],
    totals: ledger.totals.slice(-MOST_TOTALS),
    owned: ownedCounts(ledger),
  };
  const durations: Figure[] = [];
  for (const time of times.filter((each) => !isOffset(each))) {
    const found = traceTime(time, settingAt(time));
    const { hours, ...place } = time;
    if (found?.milliseconds !== undefined) stated.times.push({ ...place, milliseconds: found.milliseconds });
    else if (found) continue;
    else if (hours)
      durations.push({
        ...place,
        readings: [{ value: hours, step: 1 / 60 }],
        unit: { dimension: 'duration', size: 1 },
      });
    else yield ['time', time.text];
  }
  const all = inOrder([...figures, ...durations]);
  const rest: [Figure, Setting][] = [];
  for (const figure of all) {
    const setting = settingAt(figure);
    const fact =
      traceFigure(figure, setting) ??
      withUnitsNear(figure, within(all, setting.sentence))
        .map((each) => traceFigure(each, setting))
        .find(Boolean);
    if (fact) stated.figures.push({ ...figure, fact });
    else rest.push([figure, setting]);
  }
  for (const [figure, setting] of rest) {
    const value = workOut(figure, setting, stated);
    if (value !== undefined) {
      // What has been worked out may be worked from: a sum, then its share.
      const fact = {
        ...GENERAL,
        value,
        dimension: figure.unit?.dimension ?? 'count',
        nouns: figure.noun && namesFor(figure.noun),
      };
      stated.figures.splice(
        firstThat(stated.figures, ({ start }) => start > figure.start),
        0,
        { ...figure, fact },
      );
      continue;
    }
    const bare = figure.unit ? '' : figure.text;
    const isYear = /^(?:19|20)\d\d$/.test(bare) && traceTime({ readings: [{ year: Number(bare) }] }, setting);
    const isCode = /^\d[\d ]{3,}$/.test(bare) && ledger.identifiers.has(bare.replaceAll(' ', ''));
    const bound = setting.has('missing') && !isCount(figure) && /^(?:within|under)$/.test(figure.hedge ?? '');
    const isClear = bound && traceFigure({ ...figure, hedge: 'over' }, setting);
    if (!isYear && !isCode && !isClear && !isNoClaim(figure, setting)) yield ['figure', figure.text];
  }
}

/** In "January has 31 days and February 28" the bare number borrows its unit. */
function withUnitsNear(figure: Figure, sentence: Figure[]): Figure[] {
  if (!figure.isElliptical) return [];
  const at = sentence.indexOf(figure);
  const units = [sentence[at - 1]?.unit, sentence[at + 1]?.unit].flatMap((unit) =>
    unit && unit.dimension !== 'count' && unit.dimension !== 'percent' ? unit : [],
  );
  return units.map((unit) => ({
    ...figure,
    unit,
    readings: figure.readings.map((reading) => scaled(reading, unit.size)),
  }));
}

/** A radius or period that is only proposed, or a small number in words that counts nothing the results do. */
function isNoClaim(figure: Figure, setting: Setting): boolean {
  const { unit, noun, isSpelled, readings, hedge } = figure;
  if (unit?.dimension === 'distance' || unit?.dimension === 'duration') {
    return setting.has('offer') && ROUND.test(figure.text) && !setting.beside.some(isVessel);
  }
  const value = readings[0]?.value ?? 0;
  if (!isSpelled || !isCount(figure) || setting.isAttached || value > HANDFUL) return false;
  if (setting.has('selection') || setting.has('rest') || setting.has('apiece')) return true;
  // "Two vessels" is also what a meeting is, and the least that can share an MMSI.
  if (noun)
    return (
      value === 2 && noun === 'vessel' && ((setting.has('meeting') && setting.has('definition')) || hedge === 'least')
    );
  const isOfFlag = !setting.isRemoved && setting.beside.some((owner) => owner.startsWith('flag:'));
  return value <= FEW && !isOfFlag && !setting.has('digits');
}

function ownedCounts({ facts }: Ledger): Map<string, Fact[]> {
  const owned = new Map<string, Fact[]>();
  for (const fact of facts) {
    if (fact.general || !fact.column || fact.needs || fact.dimension !== 'count') continue;
    for (const owner of fact.owners) owned.set(owner, [...(owned.get(owner) ?? []), fact].slice(-MOST_TOTALS));
  }
  return owned;
}
