import variant from '@jitl/quickjs-singlefile-cjs-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  type QuickJSContext,
  type QuickJSHandle,
  shouldInterruptAfterDeadline,
} from 'quickjs-emscripten-core';
import { rangeAndBearing } from '../skylight/geo/distance.ts';

const LIMITS = { milliseconds: 10_000, memoryBytes: 256 << 20, stackBytes: 128 << 10, outputCharacters: 8_000 };

const program = (script: string): string => `(function (rangeNm, ...texts) {
  const results = texts.map((text) => JSON.parse(text));
  const distanceNm = (a, b) => rangeNm(a.lat, a.lon, b.lat, b.lon);
  return JSON.stringify(new Function('results', 'distanceNm', ${JSON.stringify(script)})(results, distanceNm)) ?? '';
})`;

function rangeFunction(context: QuickJSContext): QuickJSHandle {
  return context.newFunction('rangeNm', (...handles) => {
    const [lat = Number.NaN, lon = Number.NaN, toLat = Number.NaN, toLon = Number.NaN] = handles.map((handle) =>
      context.getNumber(handle),
    );
    return context.newNumber(rangeAndBearing({ lat, lon }, { lat: toLat, lon: toLon }).rangeNm);
  });
}

/** Runs the model's script in QuickJS, which can reach nothing but the files that it is given. */
export async function compute(
  script: string,
  files: Uint8Array[],
  limits = LIMITS,
): Promise<{ text: string; isError?: boolean }> {
  // An engine of its own each time: dropping it frees every handle, and the memory that WebAssembly never gives back.
  const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime({
    memoryLimitBytes: limits.memoryBytes,
    maxStackSizeBytes: limits.stackBytes,
    interruptHandler: shouldInterruptAfterDeadline(Date.now() + limits.milliseconds),
  });
  const context = runtime.newContext();
  const failed = (text: string): { text: string; isError: true } => ({ text, isError: true });
  try {
    const texts = files.map((file) => context.newString(new TextDecoder().decode(file)));
    const main = context.evalCode(program(script)).unwrap();
    const text = context.getString(
      context.callFunction(main, context.undefined, rangeFunction(context), ...texts).unwrap(),
    );
    if (text === '') return failed('The script returned nothing. End it with a return statement.');
    if (text.length <= limits.outputCharacters) return { text };
    return failed(`The result has ${text.length} characters; the limit is ${limits.outputCharacters}. Return less.`);
  } catch (error) {
    const { message } = error as Error;
    if (message === 'interrupted') return failed(`The script ran for more than ${limits.milliseconds} ms.`);
    return failed(`The script failed: ${message.slice(0, 500)}`);
  }
}
