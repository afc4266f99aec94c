const STRING = /'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"/g;
const NUMBER = /(?<![\w.$])(?:0x[\da-f]+|\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?)/gi;
const COMPARED = /(?:[^=]>|[<>]=|<|[=!]==?) ?-?$/;
/** An index, a slice, a scale, a counter's step or a default: such a number shapes a result and is not one. */
const WORKING = /(?:[\w\])]\[|[*/%] ?|\.(?:slice|substring|toFixed|at|padStart)\((?:-?\d+, ?)?-?)$/;
/** The same, as what follows shows: `24 * HOUR`, or `(hour + 24) % 24`. */
const SCALING = /^(?: ?\*|\) ?%)/;
const COUNTING = /(?:[-+]=?|\|\||\?\?|[^=!<>]=|\}?,) ?$/;

/** Tells the values that a script holds as literals from those that it worked out. */
export function echoesOf(script: string): { isEcho(value: string | number): boolean; thresholds: number[] } {
  const literals = new Set<number>();
  const thresholds: number[] = [];
  for (const match of script.matchAll(NUMBER)) {
    const value = Number(match[0].replaceAll('_', ''));
    const before = script.slice(Math.max(0, match.index - 24), match.index);
    const end = match.index + match[0].length;
    const isWorking = WORKING.test(before) || SCALING.test(script.slice(end, end + 3));
    if (COMPARED.test(before)) thresholds.push(value);
    else if (!isWorking && !(value <= 1 && COUNTING.test(before))) literals.add(value);
  }
  const quoted = (script.match(STRING) ?? []).map((text) => text.slice(1, -1));
  const long = [...quoted, ...(script.match(/\d{7,}|https?:\/\/[^\s'"`$]*/g) ?? [])].filter((text) =>
    /\d{7}|:\/\//.test(text),
  );
  return {
    thresholds,
    isEcho: (value) =>
      typeof value === 'number'
        ? literals.has(Math.abs(value))
        : script.includes(value) || long.some((text) => value.includes(text)),
  };
}
