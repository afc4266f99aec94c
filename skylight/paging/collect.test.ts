import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { upstreamFailed } from '../errors.ts';
import { collect, RESULT_CAP } from './collect.ts';

const SPAN = 30 * 86_400_000;
const ROOT = { key: [-Infinity, Infinity], time: [0, SPAN], lon: [0, 10], lat: [0, 10] };

/** An index as awkward as Skylight's. `beforePage` may change `rows`. */
function liveIndex(rows, pageSize, beforePage = () => {}) {
  const within = (value, [low, high]) => value >= low && value < high;
  const touches = (value, [low, high]) => value >= low && value <= high;
  const index = {
    requests: 0,
    revisable: true,
    idOf: (row) => row.id,
    valueOn: (axis, row) => row[axis],
    async fetch({ key, time, lon, lat }, offset) {
      await beforePage(index.requests++);
      const matches = rows
        .filter(
          (row) => within(row.key, key) && within(row.time, time) && touches(row.lon, lon) && touches(row.lat, lat),
        )
        .sort((a, b) => b.key - a.key);
      const page = matches.slice(offset, Math.min(RESULT_CAP, offset + pageSize)).map((row) => ({ ...row }));
      return { rows: page, total: Math.min(RESULT_CAP, matches.length), unreadable: 0 };
    },
  };
  return index;
}

const rowsOf = (count, fields) =>
  Array.from({ length: count }, (_, i) => ({ id: `${i}`, key: 5, time: 5, lon: 5, lat: 5, ...fields(i) }));
const scattered = (i, salt) => Math.abs(Math.sin(i * salt) * 10_000) % 1;

describe('collect', () => {
  it('returns each lasting row once while others are added, revised and withdrawn', async () => {
    const often = (value, others) => fc.oneof(fc.constant(value), fc.constant(value), others);
    const instant = often(1000, fc.nat(SPAN - 1));
    const degrees = often(5, fc.double({ min: 0, max: 10, noNaN: true }));
    const row = fc.record({ key: instant, time: instant, lon: degrees, lat: degrees });
    const change = fc.record({ kind: fc.constantFrom('add', 'revise', 'withdraw'), at: fc.nat(), row });
    const world = fc.array(row, { maxLength: 300, size: 'max' });
    const changes = fc.array(change, { maxLength: 40, size: 'max' });
    const property = fc.asyncProperty(
      world,
      changes,
      fc.integer({ min: 8, max: 40 }),
      async (start, plan, pageSize) => {
        const rows = start.map((each, id) => ({ ...each, id: `${id}` }));
        const lasting = new Set(rows.map(({ id }) => id));
        const index = liveIndex(rows, pageSize, (request) => {
          const { kind, at, row: added } = plan[request] ?? {};
          const key = SPAN + request;
          if (kind === 'add') rows.splice(at % (rows.length + 1), 0, { ...added, key, id: `new ${request}` });
          else if (rows.length === 0) return;
          else if (kind === 'revise') Object.assign(rows[at % rows.length], added, { key });
          else if (kind === 'withdraw') lasting.delete(rows.splice(at % rows.length, 1)[0].id);
        });
        const { rows: found, failure } = await collect(index, [ROOT]);
        expect(failure).toBeUndefined();
        expect(found.flatMap(({ id }) => (lasting.has(id) ? id : [])).sort()).toEqual([...lasting].sort());
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });

  it.each([
    ['spread evenly', (i) => ({ time: i * 25_000, key: i * 25_000 + Math.floor(scattered(i, 1) * 2e7) })],
    ['all within an hour', (i) => ({ time: 2e9 + i * 36, key: 2e9 + i * 36 })],
    ['in nightly bursts', (i) => ({ time: (i % 30) * 864e5, key: (i % 30) * 864e5 + i * 6 })],
    ['updated at one instant', (i) => ({ time: Math.floor(scattered(i, 2) * SPAN) })],
    ['all at one instant', (i) => ({ lon: scattered(i, 3) * 10, lat: scattered(i, 4) * 10 })],
  ])('reads 100,000 rows %s in at most twice the fewest pages', async (_, fields) => {
    const index = liveIndex(rowsOf(100_000, fields), 2000);
    const { rows, failure } = await collect(index, [ROOT]);
    expect([rows.length, failure]).toEqual([100_000, undefined]);
    expect(index.requests).toBeLessThanOrEqual(100);
  });

  it('reads rows at one instant and one spot while they are withdrawn', async () => {
    const rows = rowsOf(5000, () => ({}));
    const index = liveIndex(rows, 2000, () => rows.splice(0, 50));
    const { rows: found, failure } = await collect(index, [ROOT]);
    const ids = new Set(found.map(({ id }) => id));
    expect(failure).toBeUndefined();
    expect(rows.filter(({ id }) => !ids.has(id))).toEqual([]);
  });

  it('is partial when more than the cap share one instant and one spot', async () => {
    const crowd = rowsOf(RESULT_CAP + 1, () => ({}));
    expect((await collect(liveIndex(crowd, 2000), [ROOT])).failure.code).toBe('too_dense');
  });

  it('never takes an empty page for the end while the total says there is more', async () => {
    const rows = rowsOf(100, (key) => ({ key }));
    const index = liveIndex(rows, 10);
    const fetch = async (cell, offset) => ({
      ...(await index.fetch(cell, offset)),
      ...(index.requests > 1 && { rows: [] }),
    });
    expect((await collect({ ...index, fetch }, [ROOT])).failure.code).toBe('empty_page');
  });

  it('keeps what it read when a later page fails, and rejects when the first does', async () => {
    const rows = rowsOf(100, (key) => ({ key }));
    const failingFrom = (first) =>
      liveIndex(rows, 10, (request) => request >= first && Promise.reject(upstreamFailed('server_error', 'Down.')));
    const { rows: found, failure } = await collect(failingFrom(1), [ROOT]);
    expect([found.length, failure.code]).toEqual([10, 'server_error']);
    await expect(collect(failingFrom(0), [ROOT])).rejects.toThrow('Down.');
  });
});
