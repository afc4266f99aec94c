import { EventEmitter, once } from 'node:events';

/** A growing list that a test can wait on. */
export function recorder() {
  const items = [];
  const events = new EventEmitter().setMaxListeners(0);
  async function until(check) {
    while (!check(items)) await once(events, 'item');
    return items;
  }
  return {
    items,
    until,
    add(item) {
      items.push(item);
      events.emit('item');
    },
    find: async (matches) => (await until((all) => all.some(matches))).find(matches),
  };
}
