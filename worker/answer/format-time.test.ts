import { expect, test } from 'vitest';
import { formatAge, formatDuration, formatTime, formatWindow } from './format-time.ts';

const reader = (timeZone, language = 'en') => ({ language, timeZone, now: new Date('2026-03-11T06:00:00Z') });

test('a time is UTC first, with the local date only when it differs', () => {
  expect(formatTime('2026-03-09T22:00:00Z', reader('Pacific/Fiji'))).toBe('9 Mar 22:00 UTC (10 Mar 10:00 Fiji)');
  expect(formatTime('2026-03-09T02:00:00Z', reader('Asia/Jakarta', 'id'))).toBe('9 Mar 02:00 UTC (09:00 WIB)');
  expect(formatTime('2025-08-09T02:00:00Z', reader('Africa/Accra', 'fr'))).toBe('9 août 2025 02:00 UTC');
  expect(formatTime('never', reader('Nowhere'))).toBe('?');
});

test('a zone that names no place is labelled by its true offset', () => {
  expect(formatTime('2026-03-09T22:00:00Z', reader('Etc/GMT-12'))).toBe('9 Mar 22:00 UTC (10 Mar 10:00 UTC+12)');
  expect(formatWindow({ from: '2026-03-09T06:00:00Z', to: '2026-03-09T12:00:00Z' }, reader('Etc/GMT+5'))).toBe(
    '9 Mar 06:00 to 9 Mar 2026 12:00 UTC (9 Mar 01:00 to 9 Mar 07:00 UTC-5)',
  );
});

test('a window follows the local clock through its change', () => {
  expect(formatWindow({ from: '2026-03-28T12:00:00Z', to: '2026-03-29T12:00:00Z' }, reader('Europe/Lisbon'))).toBe(
    '28 Mar 12:00 to 29 Mar 2026 12:00 UTC (28 Mar 12:00 to 29 Mar 13:00 Lisbon)',
  );
});

test('durations carry, and ages grow coarser', () => {
  expect(formatDuration(59.7 * 60_000, 'en')).toBe('1 h');
  expect(formatDuration(50.2 * 3_600_000, 'fr')).toBe('2 j 2 h');
  expect(formatAge('2026-03-11T02:40:00Z', reader('UTC', 'es'))).toBe('hace 3 h 20 min');
  expect(formatAge('2026-03-01T01:00:00Z', reader('UTC'))).toBe('10 d ago');
});
