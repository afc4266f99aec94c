import codes from 'i18n-iso-countries/codes.json';
import en from 'i18n-iso-countries/langs/en.json';
import es from 'i18n-iso-countries/langs/es.json';
import fr from 'i18n-iso-countries/langs/fr.json';
import id from 'i18n-iso-countries/langs/id.json';
import pt from 'i18n-iso-countries/langs/pt.json';
import { parseName } from './name-words.ts';

const OTHER_NAMES: Record<string, string> = {
  ARE: 'Emirates|Emirati',
  ATG: 'Antigua|Antiguan and Barbudan',
  BIH: 'Bosnia|Bosnian and Herzegovinian',
  BRN: 'Brunei',
  CCK: 'Cocos Islands',
  CIV: 'Ivorian',
  COD: 'DRC|DR Congo|RDC|Congo Kinshasa|Congolese (Democratic Republic of)',
  COG: 'Congo Brazzaville|Congo Republic|Congolese (Republic of)',
  CPV: 'Cabo Verde',
  CYP: 'Cypriote',
  DNK: 'Danish',
  DOM: 'Dominican (Republic)',
  ESP: 'Spanish',
  FIN: 'Finnish',
  FLK: 'Falklands|Falkland Islands|Malvinas Islands|Malouines',
  FRA: 'French',
  FRO: 'Faroes',
  FSM: 'Micronesia',
  GBR: 'British|Britain',
  GIN: 'Guinea Conakry',
  GNB: 'Bissau-Guinean',
  GRC: 'Greek',
  IRL: 'Irish',
  ISL: 'Icelandic',
  KNA: 'Saint Kitts|Kittitian and Nevisian',
  MCO: 'Monegasque',
  MHL: 'Marshallese|RMI',
  MNE: 'Montenegrin',
  MOZ: 'Mozambican',
  MMR: 'Burma',
  NLD: 'Dutch|Holland',
  NOR: 'Norwegian',
  PER: 'Peruvian',
  POL: 'Polish',
  PRK: 'DPRK',
  PRT: 'Portuguese',
  PSE: 'Palestine',
  SLB: 'Solomons',
  SLV: 'Salvador',
  STP: 'Sao Tome',
  SWE: 'Swedish',
  SYC: 'Seychellois',
  SYR: 'Syria',
  TLS: 'East Timor|Timorese',
  TKM: 'Turkmen',
  TTO: 'Trinidad|Trinidadian and Tobagonian',
  TUR: 'Turkish',
  VCT: 'Saint Vincent',
};

/** Names that mean different places to different people, whatever a table of countries says. */
const CONTESTED_NAMES: Record<string, string[]> = {
  'congo|kongo|congolese': ['COG', 'COD'],
  'cocos|coco|cocos island|isla del coco': ['CCK', 'CRI'],
  'korea|corea|coree|coreia': ['KOR', 'PRK'],
  'virgin islands|islas virgenes': ['VGB', 'VIR'],
  dominican: ['DMA', 'DOM'],
  guiana: ['GUY', 'GUF'],
};
const ADJECTIVE_ENDINGS = ['', 'n', 'i', 'an', 'ian', 'ean', 'ese', 'lese', 'nian'];

export interface Countries {
  /** Every country's names in five languages, English first, with its alpha-3 code. */
  names: { words: string[]; iso: string }[];
  /** The countries that these exact words name. */
  named(words: string[]): string[];
  contested(words: string[]): string[] | undefined;
  ofCode(code: string): string | undefined;
  /** "Panamanian" is PAN. For files that give a zone's name and no country. */
  ofAdjective(words: string[]): string | undefined;
}

/** The countries that a typed code or name could mean. */
export function countriesMeant(text: string, countries: Countries): string[] {
  const { words } = parseName(text);
  const code = countries.ofCode(text.trim());
  return code ? [code] : (countries.contested(words) ?? countries.named(words));
}

export function loadCountries(): Countries {
  const alpha3 = new Map(codes.flatMap(([two = '', three = '']) => [two, three].map((code) => [code, three] as const)));
  const entriesOf = (table: Record<string, string | string[]>) =>
    Object.entries(table).flatMap(([code, spellings]) =>
      [spellings]
        .flat()
        .flatMap((spelling) => spelling.split('|'))
        .map((spelling) => ({ words: parseName(spelling).words, iso: alpha3.get(code) ?? code })),
    );
  const english = [...entriesOf(en.countries), ...entriesOf(OTHER_NAMES)];
  // The runtime's own tables add everyday spellings, such as "Fiyi", to the library's formal ones.
  const everyday = ({ locale }: { locale: string }) => {
    const display = new Intl.DisplayNames(locale, { type: 'region', fallback: 'none' });
    return Object.fromEntries(Object.keys(en.countries).map((code) => [code, display.of(code) ?? []]));
  };
  const translated = [es, fr, pt, id].flatMap((language) => [language.countries, everyday(language)]);
  const names = [...english, ...translated.flatMap(entriesOf)];
  const byKey = new Map<string, string[]>();
  for (const { words, iso } of names) byKey.set(words.join(''), [...new Set(byKey.get(words.join(''))).add(iso)]);
  const contested = new Map(
    Object.entries(CONTESTED_NAMES).flatMap(([spellings, isos]) =>
      spellings.split('|').map((spelling) => [parseName(spelling).words.join(''), isos]),
    ),
  );
  return {
    names,
    named: (words) => byKey.get(words.join('')) ?? [],
    contested: (words) => contested.get(words.join('')),
    ofCode: (code) => alpha3.get(code.toUpperCase()),
    ofAdjective(words) {
      const adjective = words.join('');
      const keys = english.map((name) => ({ key: name.words.join(''), iso: name.iso }));
      // The shortest ending is tried first, which keeps Nigerian from Niger.
      for (const ending of ADJECTIVE_ENDINGS.filter((suffix) => adjective.endsWith(suffix))) {
        const stem = adjective.slice(0, adjective.length - ending.length);
        const fits = keys.filter(({ key }) => key.startsWith(stem) && key.length - stem.length <= 4);
        const [closest] = fits.sort((a, b) => a.key.length - b.key.length);
        if (closest && stem.length > 2) return closest.iso;
      }
      return undefined;
    },
  };
}
