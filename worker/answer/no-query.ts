const MARK = /\[no query\]\s*/gi;

/** The soul has the model mark a reply that needs no data, such as a definition, a refusal or a question back. */
export function readMark(written: string): { prose: string; needsNoQuery: boolean } {
  const prose = written.replace(MARK, '');
  return { prose, needsNoQuery: prose !== written };
}
