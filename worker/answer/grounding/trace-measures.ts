import { type Stated, workOut } from './arithmetic.ts';
import { clashingTimes, isAbsurd, isWrongAge } from './coherence.ts';
import { GENERAL, type Ledger } from './ledger.ts';
import { namesFor } from './lexicon.ts';
import { isNoClaim } from './no-claims.ts';
import { operandsIn } from './operands.ts';
import { type Figure, isCount } from './read-figures.ts';
import { namesMonth, type Stamp, type Time, weekdayBefore } from './read-times.ts';
import type { Setting } from './setting.ts';
import { inOrder, type Place, type Sheet } from './sheet.ts';
import { firstThat } from './sorted.ts';
import { figureTracer, weigh } from './trace-figure.ts';
import { timeTracer } from './trace-time.ts';

const YEAR = /^(?:19|20)\d\d$/;
const BEFORE_DAY = /\b(?:el|del|al|le|du|au|[dn]?a de|semana de|dia|tanggal|week of) $/;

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
      });
    else yield ['time', time.text];
  }
  const traceFigure = figureTracer(ledger.facts);
  const verdicts = weigh(inOrder([...figures, ...durations]), settingAt, traceFigure, ledger.facts);
  for (const { figure, fact } of verdicts) if (fact) stated.figures.push({ ...figure, fact });
  for (const verdict of verdicts) {
    const { figure, setting, fact, rivalFit } = verdict;
    if (isAbsurd(figure, setting, prose.sheet) || isWrongAge(figure, stated, ledger.now)) yield ['figure', figure.text];
    if (fact) continue;
    const value = workOut(verdict, stated);
    if (value !== undefined) {
      addWorkedOut(stated, figure, value);
      continue;
    }
    const date = asDate(figure, setting, prose.sheet);
    const isDate = date && traceTime({ readings: [date] }, setting);
    // "None within 30 nm" follows from a nearest that is a little further off.
    const isBound = setting.has('missing') && !isCount(figure) && /^(?:within|under)$/.test(figure.hedge ?? '');
    const isClear = isBound && !rivalFit && traceFigure({ ...figure, hedge: 'over' }, setting).length > 0;
    if (!isDate && !isClear && !isNoClaim(verdict, stated, ledger)) yield ['figure', figure.text];
  }
}

/** A bare number may be a year, or a day whose month the sentence gives elsewhere: "del 8 al 15 como del 15 al 22". */
function asDate({ unit, text, start }: Figure, { sentence }: Setting, sheet: Sheet): Stamp | undefined {
  if (unit) return undefined;
  if (YEAR.test(text)) return { year: Number(text) };
  if (!/^\d\d?$/.test(text)) return undefined;
  const before = sheet.before(start, 20);
  const [day, weekday] = [Number(text), weekdayBefore(before)];
  if (weekday) return { day, weekday: Number(weekday) };
  return BEFORE_DAY.test(before) && namesMonth(sheet.text.slice(sentence.start, sentence.end)) ? { day } : undefined;
}

/** What has been worked out may be worked from: a sum, then its share. */
function addWorkedOut({ figures }: Stated, figure: Figure, value: number): void {
  const nouns = figure.noun && namesFor(figure.noun);
  const fact = { ...GENERAL, value, dimension: figure.unit?.dimension ?? 'count', nouns };
  const at = firstThat(figures, ({ start }) => start > figure.start);
  figures.splice(at, 0, { ...figure, fact });
}
