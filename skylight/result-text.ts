const RECORDS_PER_BATCH = 100;

/** The text of one result file. Making it is a third of a large search's work, so it can start while pages are awaited. */
export function createResultText() {
  const prepared = new Map<object, string>();
  const waiting: object[] = [];
  let next: NodeJS.Immediate | undefined;

  /** A batch at a time, so that a page that arrives is read first. */
  function prepareBatch(): void {
    for (const record of waiting.splice(-RECORDS_PER_BATCH)) prepared.set(record, JSON.stringify(record));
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
