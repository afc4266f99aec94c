import type { Summary } from '../result.ts';

const MAX_SUMMARY_BYTES = 4000;
const LONGEST_TEXT = 400;
/** Short lists that would mislead once cut. */
const KEPT_WHOLE = ['bbox', 'type', 'sensors'];

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** Cuts the heaviest lists from the end until the summary fits. Counts stay, and notes go last; the file has everything. */
export function abridge(whole: Summary): Summary {
  if (bytesOf(whole) <= MAX_SUMMARY_BYTES) return whole;
  const shorten = (key: string, value: unknown) =>
    typeof value === 'string' && value.length > LONGEST_TEXT && key !== 'file' && key !== 'link'
      ? `${value.slice(0, LONGEST_TEXT)}…`
      : value;
  const summary: Summary = JSON.parse(JSON.stringify({ ...whole, abridged: true }, shorten));
  const { args, filters, figures, area, notes } = summary;
  // The lesser names matter less than the records that an answer lists.
  cutToFit(summary, [figures.otherVessels], 0);
  cutToFit(summary, [args, filters, figures, area], 1);
  cutToFit(summary, [args, filters, figures], 0);
  cutToFit(summary, [notes], 1);
  // The ids decide who may see a private result, so the zones that are left must not pass for all of them.
  if (summary.private && area && area.zones.length !== whole.area?.zones.length) {
    for (const zone of area.zones) zone.id = '';
  }
  return summary;
}

function cutToFit(summary: Summary, parts: unknown[], fewestItems: number): void {
  while (bytesOf(summary) > MAX_SUMMARY_BYTES) {
    const [heaviest] = parts
      .flatMap(listsIn)
      .filter((list) => list.length > fewestItems)
      .map((list) => ({ list, bytes: bytesOf(list) }))
      .sort((a, b) => b.bytes - a.bytes);
    if (!heaviest) return;
    const { list } = heaviest;
    list.length = list.length > 20 ? list.length >> 1 : list.length - 1;
  }
}

function listsIn(value: unknown): unknown[][] {
  if (Array.isArray(value)) return [value];
  if (!value || typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, member]) => (KEPT_WHOLE.includes(key) ? [] : listsIn(member)));
}
