import { workOut } from './arithmetic.ts';
import { clashingTimes, isAbsurd, isWrongAge } from './coherence.ts';
import { type Figure, isCount } from './figure.ts';
import { GENERAL, type Ledger } from './ledger.ts';
import { namesFor } from './lexicon.ts';
import { isNoClaim } from './no-claims.ts';
import { operandsIn, type Stated } from './operands.ts';
import { kindOfOwner } from './owners.ts';
import { asDate } from './read-dates.ts';
import { hedgeOf } from './read-figures.ts';
import { isRound } from './rounding.ts';
import type { Setting } from './setting.ts';
import { inOrder, type Place } from './sheet.ts';
import { firstThat } from './sorted.ts';
import type { Time } from './stamps.ts';
import { figureTracer, type Tracer, type Verdict, weigh } from './trace-figure.ts';
import { timeTracer } from './trace-time.ts';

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
  const stated: Stated = { ...prose, ...operandsIn(ledger), written: figures, figures: [], times: [] };
  const clashing = new Set(clashingTimes(times, ledger, prose.sheet));
  const durations: Figure[] = [];
  for (const time of times.filter((each) => !isOffset(each))) {
    const found = clashing.has(time) ? undefined : traceTime(time, settingAt(time));
    const { hours, ...place } = time;
    if (found?.milliseconds !== undefined) stated.times.push({ ...place, milliseconds: found.milliseconds });
    else if (found) continue;
    else if (hours)
      durations.push({
        ...place,
        readings: [{ value: hours, step: 1 / 60 }],
        unit: { dimension: 'duration', size: 1 },
        hedge: hedgeOf(prose.sheet.before(place.start, 40)),
      });
    else yield ['time', time.text];
  }
  const traceFigure = figureTracer(ledger.facts);
  const verdicts = weigh(inOrder([...figures, ...durations]), settingAt, traceFigure, ledger.facts);
  for (const { figure, fact } of verdicts) if (fact) stated.figures.push({ ...figure, fact });
  for (const verdict of verdicts) {
    const { figure, setting, fact } = verdict;
    if (isAbsurd(figure, setting, prose.sheet) || isWrongAge(figure, stated, ledger.now)) yield ['figure', figure.text];
    if (fact) continue;
    const value = workOut(verdict, stated);
    if (value !== undefined) {
      addWorkedOut(stated, figure, value);
      continue;
    }
    const date = asDate(
      figure,
      prose.sheet,
      setting.around.some((owner) => kindOfOwner(owner) === 'day'),
    );
    const isDate = date && traceTime({ readings: [date] }, setting);
    if (!isDate && !followsFromNearest(verdict, traceFigure) && !isNoClaim(verdict, stated, ledger))
      yield ['figure', figure.text];
  }
}

/** "None within 30 nm" follows from a nearest that is a little further off. */
function followsFromNearest({ figure, setting, rival }: Verdict, trace: Tracer): boolean {
  const isBound = setting.has('missing') && !isCount(figure) && /^(?:within|under)$/.test(figure.hedge ?? '');
  // The radius searched contests only a bound that is round, as a radius is.
  const isContested = rival !== undefined && (rival.needs !== 'searched' || isRound(figure));
  return isBound && !isContested && trace({ ...figure, hedge: 'over' }, setting).length > 0;
}

/** What has been worked out may be worked from: a sum, then its share. */
function addWorkedOut({ figures }: Stated, figure: Figure, value: number): void {
  const nouns = figure.noun && namesFor(figure.noun);
  const fact = { ...GENERAL, value, dimension: figure.unit?.dimension ?? 'count', nouns };
  const at = firstThat(figures, ({ start }) => start > figure.start);
  figures.splice(at, 0, { ...figure, fact });
}
