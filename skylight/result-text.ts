const RECORDS_PER_BATCH = 100;
/** Random, so that no record holds it. */
const GAP = `gap${Math.random().toString(36)}`;

/** A record keeps its own text, since looking 100,000 up in a map is slow. JSON leaves a symbol out. */
const LINE = Symbol('line');
type Prepared = { [LINE]?: string };

/** Each record as JSON. One call for them all is a quarter faster than one for each. */
function linesOf(records: readonly object[]): string[] {
  const spaced: unknown[] = [];
  for (const record of records) spaced.push(GAP, record);
  return JSON.stringify(spaced.slice(1)).slice(1, -1).split(`,"${GAP}",`);
}

/** The text of one result file. Making it is a third of a large search's work, so it can start while pages are awaited. */
export function createResultText() {
  const waiting: Prepared[] = [];
  let next: NodeJS.Immediate | undefined;

  /** A batch at a time, so that a page that arrives is read first. */
  function prepareBatch(): void {
    const batch = waiting.splice(-RECORDS_PER_BATCH);
    const lines = linesOf(batch);
    for (const [at, record] of batch.entries()) record[LINE] = lines[at];
    next = waiting.length > 0 ? setImmediate(prepareBatch) : undefined;
  }

  return {
    prepare(record: object): void {
      waiting.push(record);
      next ??= setImmediate(prepareBatch);
    },
    stop: (): void => clearImmediate(next),
    /** One record a line, for line tools. In batches, because a string cannot hold the largest results. */
    *parts(head: object, records: readonly Prepared[]): Generator<string> {
      yield `${JSON.stringify(head).slice(0, -1)},"records":[`;
      for (let start = 0; start < records.length; start += RECORDS_PER_BATCH) {
        const batch = records.slice(start, start + RECORDS_PER_BATCH);
        const others = linesOf(batch.filter((record) => !record[LINE]));
        yield `${start > 0 ? ',' : ''}\n${batch.map((record) => record[LINE] ?? others.shift()).join(',\n')}`;
      }
      yield '\n]}\n';
    },
  };
}
