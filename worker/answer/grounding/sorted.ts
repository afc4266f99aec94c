/** The index of the first item that passes a test which, in this order, all later items pass too. */
export function firstThat<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [from, to] = [0, items.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (passes(items[middle] as Item)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** The items, sorted by `key`, whose key is from `low` to `high`. */
export function between<Item>(items: Item[], key: (item: Item) => number, low: number, high: number): Item[] {
  return items.slice(
    firstThat(items, (item) => key(item) >= low),
    firstThat(items, (item) => key(item) > high),
  );
}
