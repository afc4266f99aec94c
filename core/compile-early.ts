import { setFlagsFromString } from 'node:v8';

/**
 * V8 leaves a function to its interpreter until it has run often, and most of a turn's functions run once a turn. This has
 * each compiled at its first call, and kept through the quiet hours.
 */
export function compileEarly(): void {
  for (const flag of ['--always-sparkplug', '--no-lazy-feedback-allocation', '--no-flush-bytecode'])
    setFlagsFromString(flag);
}
