import type { z } from 'zod';
import type { Polygons } from './geo/polygons.ts';
import type { Host } from './host.ts';
import type { Note } from './notes.ts';
import type { Summary } from './result.ts';

/** What an operation found. The framework adds the command, the time and the file, and cuts the summary to size. */
export interface Report extends Pick<Summary, 'window' | 'area' | 'filters' | 'dataCutoff'> {
  records: readonly object[];
  /** Defaults to the number of records. */
  count?: number;
  /** Defaults to true. False exits 5, and needs a `partial` note that says what is missing. */
  complete?: boolean;
  notes?: Note[];
  credits?: string[];
  private?: boolean;
  /** Enough to answer a routine question. Put each list's best items first: long lists are cut from the end. */
  figures?: object;
  /** These two are written to the result file only. */
  details?: object;
  boundary?: Polygons;
}

/**
 * The one definition of a command. Each field of `input` is a flag (`minLength` is `--min-length`) and its
 * `describe` text is its help. An array may repeat, a boolean is a switch, and a number is converted from text.
 * `--out` and `--help` belong to the framework.
 */
export interface Operation<Input extends z.ZodObject = z.ZodObject> {
  resource: string;
  name: string;
  /** One sentence for lists of commands; further lines appear in the command's own help. */
  description: string;
  input: Input;
  /** Fields given without a flag. The last takes all remaining words: as items if it is an array, else joined. */
  positionals?: readonly string[];
  /** The arguments that follow `skylight RESOURCE OPERATION`. A test checks that each is accepted. */
  examples: readonly (readonly string[])[];
  /** The field that takes `--out`'s value when that is plainly meant for the operation's own product. */
  divertOut?(out: string): string | undefined;
  /**
   * Throws a `SkylightError` for bad input or a failed upstream. A likely record may be given to `prepare` as soon as it
   * is found, to be written sooner. It then carries its text, so it must not change, nor a copy take its place.
   */
  run(input: z.output<Input>, host: Host, prepare?: (record: object) => void): Promise<Report>;
}

export function defineOperation<Input extends z.ZodObject>(
  definition: Operation<Input> & { positionals?: readonly (keyof Input['shape'])[] },
): Operation {
  return definition;
}
