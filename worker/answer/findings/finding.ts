import type * as z from 'zod';
import type { Block, Line } from '../../../core/answer.ts';
import type { Summary } from '../../../skylight/result.ts';
import { areaLabel } from '../format-area.ts';
import { capitalise, inert, listSome } from '../format-text.ts';
import type { Reader } from '../reader.ts';

/** What code says about one result. */
export interface Finding {
  /** The answer in a sentence or two. */
  lead: Line;
  /** Left out when a model's prose or another result needs the room. */
  details?: Block[];
  /** Follows the lead when there is no room for the listing. */
  inBrief?: Line;
  /** Its records, which are shown under a model's prose too. */
  listing?: Block[];
}

/** Undefined when the summary's figures are not those of its command. */
export type Describe = (summary: Summary, reader: Reader) => Finding | undefined;

export function describing<Schema extends z.ZodType>(
  schema: Schema,
  describe: (figures: z.output<Schema>, summary: Summary, reader: Reader) => Finding,
): Describe {
  return (summary, reader) => {
    const figures = schema.safeParse(summary.figures);
    return figures.success ? describe(figures.data, summary, reader) : undefined;
  };
}

/** `Subject: **finding**. More.` */
export function lead(subject: string | undefined, finding: string, ...more: (string | undefined)[]): Line {
  return [
    ...(subject ? [{ text: `${capitalise(subject)}: ` }] : []),
    { text: subject ? finding : capitalise(finding), style: 'bold' as const },
    { text: ['.', ...more].filter(Boolean).join(' ') },
  ];
}

/** The area that was searched or, without one, the vessels that were asked about. */
export function scopeOf(
  { area, filters, figures }: Summary,
  { language }: Pick<Reader, 'language'>,
): string | undefined {
  if (area) return areaLabel(area, language);
  const mmsis = [filters?.mmsi ?? figures.mmsi].flat().flatMap((mmsi) => (typeof mmsi === 'string' ? inert(mmsi) : []));
  return mmsis.length > 0 ? `MMSI ${listSome(mmsis, 3, language)}` : undefined;
}

/** A finding on one line, for an answer whose table belongs to another. */
export function oneLine({ lead, inBrief }: Finding): Line {
  return inBrief ? [...lead, { text: ' ' }, ...inBrief] : lead;
}
