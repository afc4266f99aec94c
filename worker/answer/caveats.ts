import { type Language, type Phrase, say } from '../../core/language.ts';
import type { Note } from '../../skylight/notes.ts';
import type { Summary } from '../../skylight/result.ts';
import { searchedImages } from './coverage.ts';
import { fieldName, uncheckedName } from './field-names.ts';
import { inert } from './format-text.ts';

/** These are said elsewhere: in a warning, the finding or the evidence line. */
const SAID_ELSEWHERE: Note['code'][] = [
  'partial',
  'coverage_unknown',
  'no_coverage',
  'may_still_arrive',
  'not_checked',
  'several_zones',
  'unknown_length',
];

const CAVEATS: Partial<Record<Note['code'], Phrase>> = {
  likely_buoys: {
    en: '{count} {count|event comes|events come} from likely fishing buoys, which are not counted as vessels.',
    es: '{count} {count|evento procede|eventos proceden} de probables boyas de pesca, que no se cuentan como buques.',
    fr: '{count} {count|événement provient|événements proviennent} de bouées de pêche probables, non comptées comme navires.',
    pt: '{count} {count|evento vem|eventos vêm} de prováveis boias de pesca, não contadas como embarcações.',
    id: '{count} kejadian kemungkinan berasal dari pelampung, yang tidak dihitung sebagai kapal.',
  },
  began_before: {
    en: '{count} more began before the window and ran on into it.',
    es: '{count} más {count|empezó|empezaron} antes del periodo y {count|continuó|continuaron} en él.',
    fr: '{count} de plus {count|a|ont} commencé avant la période et {count|a|ont} continué pendant celle-ci.',
    pt: 'Mais {count} {count|começou|começaram} antes do período e {count|continuou|continuaram} nele.',
    id: '{count} lainnya dimulai sebelum periode ini dan berlanjut ke dalamnya.',
  },
  unmatched_excluded: {
    en: 'A filter on flag, type or MMSI leaves out detections not matched to AIS.',
    es: 'Un filtro de bandera, tipo o MMSI excluye las detecciones sin correlación AIS.',
    fr: 'Un filtre sur le pavillon, le type ou le MMSI exclut les détections sans correspondance AIS.',
    pt: 'Um filtro de bandeira, tipo ou MMSI exclui as detecções sem correspondência AIS.',
    id: 'Filter bendera, jenis, atau MMSI tidak mencakup deteksi tanpa kecocokan AIS.',
  },
  unknown_category: {
    en: '{count} more {count|gives|give} no type, and {count|was|were} left out by the filter.',
    es: '{count} más no {count|indica|indican} su tipo y el filtro {count|lo|los} excluyó.',
    fr: "{count} de plus {count|n'indique|n'indiquent} pas de type ; le filtre {count|l'a écarté|les a écartés}.",
    pt: 'Mais {count} não {count|indica|indicam} o tipo e o filtro {count|a|as} excluiu.',
    id: '{count} lainnya tidak menyebutkan jenis dan tersaring oleh filter.',
  },
  search_scope: {
    en: 'Only vessels with events in this area and window were searched.',
    es: 'Solo se buscó entre los buques con eventos en esta área y periodo.',
    fr: 'Seuls les navires ayant des événements dans cette zone et cette période ont été cherchés.',
    pt: 'A busca abrangeu apenas embarcações com eventos nesta área e período.',
    id: 'Hanya kapal dengan kejadian di area dan periode ini yang dicari.',
  },
  not_found: {
    en: 'No record of {count} of those asked for.',
    es: 'No hay registro de {count} de los solicitados.',
    fr: 'Aucune donnée pour {count} des éléments demandés.',
    pt: 'Não há registro de {count} dos solicitados.',
    id: 'Tidak ada catatan untuk {count} dari yang diminta.',
  },
  unknown_mmsi: {
    en: 'Skylight knows no vessel with MMSI {mmsi}. Check the number.',
    es: 'Skylight no conoce ningún buque con el MMSI {mmsi}. Compruebe el número.',
    fr: 'Skylight ne connaît aucun navire portant le MMSI {mmsi}. Vérifiez le numéro.',
    pt: 'O Skylight não conhece nenhuma embarcação com o MMSI {mmsi}. Confira o número.',
    id: 'Skylight tidak mengenal kapal dengan MMSI {mmsi}. Periksa nomornya.',
  },
  placeholder_mmsi: {
    en: 'MMSI {mmsi} looks like a default number that many transmitters share.',
    es: 'El MMSI {mmsi} parece un número por defecto que comparten muchos transmisores.',
    fr: 'Le MMSI {mmsi} ressemble à un numéro par défaut partagé par de nombreux émetteurs.',
    pt: 'O MMSI {mmsi} parece um número padrão usado por muitos transmissores.',
    id: 'MMSI {mmsi} tampak seperti nomor bawaan yang dipakai banyak pemancar.',
  },
  shared_mmsi: {
    en: 'The positions of MMSI {mmsi} cannot all belong to one vessel.',
    es: 'Las posiciones del MMSI {mmsi} no pueden ser todas de un mismo buque.',
    fr: 'Les positions du MMSI {mmsi} ne peuvent pas toutes appartenir à un seul navire.',
    pt: 'As posições do MMSI {mmsi} não podem ser todas da mesma embarcação.',
    id: 'Posisi-posisi MMSI {mmsi} tidak mungkin berasal dari satu kapal.',
  },
  identity_conflict: {
    en: 'Sources disagree about: {fields}.',
    es: 'Las fuentes discrepan en: {fields}.',
    fr: 'Les sources divergent sur : {fields}.',
    pt: 'As fontes divergem sobre: {fields}.',
    id: 'Sumber berbeda mengenai: {fields}.',
  },
  approximate_boundary: {
    en: 'The zones are approximate, not official boundaries.',
    es: 'Las zonas son aproximadas, no límites oficiales.',
    fr: 'Les zones sont approximatives, pas des limites officielles.',
    pt: 'As zonas são aproximadas, não limites oficiais.',
    id: 'Zona ini hanya perkiraan, bukan batas resmi.',
  },
  overlapping_claim: {
    en: 'The boundary source marks overlapping claims here.',
    es: 'La fuente de los límites señala aquí reclamaciones superpuestas.',
    fr: 'La source des limites signale ici des revendications concurrentes.',
    pt: 'A fonte dos limites indica aqui reivindicações sobrepostas.',
    id: 'Sumber batas wilayah menandai klaim tumpang tindih di sini.',
  },
  joint_regime: {
    en: 'The boundary source marks a joint regime here.',
    es: 'La fuente de los límites señala aquí un régimen conjunto.',
    fr: 'La source des limites signale ici un régime commun.',
    pt: 'A fonte dos limites indica aqui um regime conjunto.',
    id: 'Sumber batas wilayah menandai rezim bersama di sini.',
  },
  near_line: {
    en: 'This is close to a boundary line; check it against an official chart.',
    es: 'Está cerca de un límite; compruébelo en una carta oficial.',
    fr: "C'est près d'une limite ; vérifiez sur une carte officielle.",
    pt: 'Fica perto de um limite; confira em uma carta oficial.',
    id: 'Ini dekat garis batas; periksa dengan peta laut resmi.',
  },
  outside_loaded_zones: {
    en: 'This is outside the boundaries loaded here, which does not show that it is on the high seas.',
    es: 'Queda fuera de los límites cargados aquí, lo que no demuestra que sea alta mar.',
    fr: "C'est hors des limites chargées ici, ce qui ne prouve pas qu'il s'agit de haute mer.",
    pt: 'Fica fora dos limites carregados aqui, o que não prova que seja alto-mar.',
    id: 'Ini di luar batas wilayah yang dimuat di sini, dan belum tentu laut lepas.',
  },
  track_stops_early: {
    en: 'The track stops before the window ends, so later activity is not known. Skylight can add to it up to a day late.',
    es: 'La trayectoria termina antes que el periodo y no se conoce la actividad posterior. Skylight puede tardar hasta un día en completarla.',
    fr: "La trajectoire s'arrête avant la fin de la période ; l'activité ultérieure est inconnue. Skylight peut mettre un jour à la compléter.",
    pt: 'A trajetória termina antes do fim do período e a atividade posterior é desconhecida. O Skylight pode levar até um dia para completá-la.',
    id: 'Lintasan berhenti sebelum periode berakhir, sehingga aktivitas sesudahnya tidak diketahui. Skylight dapat melengkapinya hingga satu hari kemudian.',
  },
  boundary_withheld: {
    en: 'The publisher withholds this boundary; an operator can import one.',
    es: 'El editor no publica este límite; un operador puede importarlo.',
    fr: "L'éditeur ne diffuse pas cette limite ; un opérateur peut en importer une.",
    pt: 'O editor não divulga este limite; um operador pode importá-lo.',
    id: 'Penerbit tidak membuka batas ini; operator dapat mengimpornya.',
  },
  skipped: {
    en: '{count} {count|record was|records were} left out.',
    es: 'Se {count|omitió|omitieron} {count} {count|registro|registros}.',
    fr: '{count} {count|enregistrement a été omis|enregistrements ont été omis}.',
    pt: '{count} {count|registro foi omitido|registros foram omitidos}.',
    id: '{count} catatan tidak disertakan.',
  },
};

const TRACK_OUTSIDE: Phrase = {
  en: 'Part of the track lies outside the boundaries loaded here.',
  es: 'Parte de la trayectoria queda fuera de los límites cargados aquí.',
  fr: 'Une partie de la trajectoire est hors des limites chargées ici.',
  pt: 'Parte da trajetória fica fora dos limites carregados aqui.',
  id: 'Sebagian lintasan berada di luar batas wilayah yang dimuat di sini.',
};

const NOT_CHECKED: Phrase = {
  en: 'Not checked: {subjects}.',
  es: 'No se comprobó: {subjects}.',
  fr: 'Non vérifié : {subjects}.',
  pt: 'Não verificado: {subjects}.',
  id: 'Tidak diperiksa: {subjects}.',
};

const listOf = (value: Note[string] | undefined): string[] => (Array.isArray(value) ? value : []);

/** A note in the reader's language; in the CLI's English when it has no translation or lacks a parameter. */
function caveatText(note: Note, language: Language): string {
  const phrase = note.code === 'outside_loaded_zones' && 'hours' in note ? TRACK_OUTSIDE : CAVEATS[note.code];
  const fields = listOf(note.fields).map((field) => fieldName(field, language));
  const values: Record<string, string | number> = {
    ...(typeof note.count === 'number' && { count: note.count }),
    ...(typeof note.mmsi === 'string' && { mmsi: inert(note.mmsi) }),
    ...(fields.length > 0 && { fields: fields.join(', ') }),
  };
  const needed = phrase?.en.match(/(?<=\{)\w+/g) ?? [];
  return phrase && needed.every((name) => name in values) ? say(phrase, language, values) : inert(note.message, 200);
}

/** The small print of these results, each sentence once, ending with what was not checked. */
export function caveatsOf(summaries: readonly Summary[], language: Language): string[] {
  const notes = summaries.flatMap((summary) => summary.notes);
  const sentences = summaries
    .flatMap((summary) => summary.notes.filter((note) => !isSaidElsewhere(note, summary)))
    .map((note) => caveatText(note, language));
  const unchecked = new Set([
    ...(summaries.some(restsOnAis) && !summaries.some(searchedImages) ? ['without_ais'] : []),
    ...notes.flatMap((note) => (note.code === 'not_checked' ? listOf(note.subjects) : [])),
    ...(summaries.some(({ command }) => command.startsWith('events ')) ? ['licences', 'vms'] : []),
  ]);
  const subjects = [...unchecked].map((subject) => uncheckedName(subject, language)).join(', ');
  return [...new Set(sentences), ...(subjects ? [say(NOT_CHECKED, language, { subjects })] : [])];
}

function isSaidElsewhere({ code }: Note, { area, count }: Summary): boolean {
  if (code === 'approximate_boundary') return area !== undefined;
  return code === 'not_found' ? count === 0 : SAID_ELSEWHERE.includes(code);
}

function restsOnAis({ command, area }: Summary): boolean {
  return area !== undefined && /^(events |vessels positions)/.test(command);
}
