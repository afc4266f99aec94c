const RECORDS_PER_BATCH = 100;

/** Joined and split again, because `JSON.stringify` returns its text in pieces, which are slower to keep and to write. */
function linesOf(records: readonly object[]): string[] {
  const lines = records.map((record) => JSON.stringify(record));
  return lines.join('\n').split('\n');
}

/** The text of one result file. Making it is a third of a large search's work, so it can start while pages are awaited. */
export function createResultText() {
  const prepared = new Map<object, string | undefined>();
  const waiting: object[] = [];
  let next: NodeJS.Immediate | undefined;

  /** A batch at a time, so that a page that arrives is read first. */
  function prepareBatch(): void {
    const batch = waiting.splice(-RECORDS_PER_BATCH);
    const lines = linesOf(batch);
    for (const [at, record] of batch.entries()) prepared.set(record, lines[at]);
    next = waiting.length > 0 ? setImmediate(prepareBatch) : undefined;
  }

  return {
    prepare(record: object): void {
      waiting.push(record);
      next ??= setImmediate(prepareBatch);
    },
    stop: (): void => clearImmediate(next),
    /** One record a line, for line tools. In batches, because a string cannot hold the largest results. */
    *parts(head: object, records: readonly object[]): Generator<string> {
      yield `${JSON.stringify(head).slice(0, -1)},"records":[`;
      for (let start = 0; start < records.length; start += RECORDS_PER_BATCH) {
        const batch = records.slice(start, start + RECORDS_PER_BATCH);
        const lines = batch.map((record) => prepared.get(record) ?? JSON.stringify(record));
        yield `${start > 0 ? ',' : ''}\n${lines.join(',\n')}`;
      }
      yield '\n]}\n';
    },
  };
}
