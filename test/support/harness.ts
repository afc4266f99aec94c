// Shell commands for a model that works through a harness.
export const SEARCH =
  'skylight events search --region "Panama EEZ" --type fishing --when "last month" --out found.json';
export const COUNT = `shippy-tool compute '{"files": ["found.json"], "script": "return results[0].records.length"}'`;
export const UNVERIFIED = 'could not be verified against the records';
